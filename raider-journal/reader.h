#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/fd.h"
#include "common/jsonl.h"

namespace raider {

/// The records of a journal, one at a time. Damaged lines are skipped and remembered.
class JournalReader {
 public:
  explicit JournalReader(Fd fd) : fd_(std::move(fd)) {}

  std::optional<Json> next();
  /// Line numbers, from 1, of what was skipped so far.
  [[nodiscard]] const std::vector<std::size_t>& damaged() const { return damaged_; }

 private:
  Fd fd_;
  LineBuffer lines_;
  bool has_more_ = true;
  std::vector<std::size_t> damaged_;
};

/// "3, 21", for a warning; a long list is cut.
std::string line_numbers_text(const std::vector<std::size_t>& numbers);

}  // namespace raider
