#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "entry.h"
#include "outline.h"

namespace raider {

/// The records of a journal, one at a time. Damaged lines are skipped and remembered.
class JournalReader {
 public:
  explicit JournalReader(Fd fd) : fd_(std::move(fd)) {}

  [[nodiscard]] int descriptor() const { return fd_.get(); }
  /// Valid until the next call.
  std::optional<Entry> next();
  /// Returns the outline of the entries that were read so far.
  [[nodiscard]] const Outline& outline() const { return outline_; }
  /// Line numbers, from 1, of what was skipped so far.
  [[nodiscard]] const std::vector<std::size_t>& damaged() const { return damaged_; }
  /// What the crash rules found so far: damaged lines, runs without an end, calls without a result.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// Only what a resume has not yet told: the last run, and damage past `known_damage` lines.
  [[nodiscard]] std::vector<std::string> notes_since_resume(std::size_t known_damage) const;

  /// Instead of the first `next`. Null for an empty journal.
  Json first_record();
  void skip_to_end();
  /// Makes the journal end before this run starts. `next` throws a UsageError if it never does.
  void stop_before(std::string run) { end_run_ = std::move(run); }
  /// Goes back to the first line, and forgets all that was read.
  void start_over();

 private:
  Fd fd_;
  LineBuffer lines_;
  std::string scratch_;
  Outline outline_;
  std::string end_run_;
  bool is_at_end_run_ = false;
  bool has_more_ = true;
  std::vector<std::size_t> damaged_;
};

/// "3, 21", for a warning; a long list is cut.
std::string line_numbers_text(const std::vector<std::size_t>& numbers);

}  // namespace raider
