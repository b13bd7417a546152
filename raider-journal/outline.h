#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "entry.h"

namespace raider {

struct CallOutline {
  std::string call;
  std::string name;
};

struct RunOutline {
  std::string id;
  /// Stays so unless the run has an end.
  std::string status = "interrupted";
  bool has_ended = false;
  bool is_answered = false;
  /// Calls without a result, whose outcome nobody knows.
  std::vector<CallOutline> unknown_calls;
};

/// What the crash rules make of a journal's records, without keeping the records.
class Outline {
 public:
  void add(const Entry& entry);

  [[nodiscard]] bool is_answered(const std::string& run) const;

  /// Returns the runs in the order of their first appearance.
  [[nodiscard]] const std::vector<RunOutline>& runs() const { return runs_; }
  /// Of the first run with any input: what a person said first, else its first notification.
  [[nodiscard]] const std::optional<std::string>& prompt() const { return prompt_; }
  [[nodiscard]] std::int64_t last_seq() const { return last_seq_; }
  /// The highest N of a run "rN".
  [[nodiscard]] std::int64_t last_run() const { return last_run_; }

 private:
  void add_input(const RunOutline& run, const Entry& message);
  RunOutline& run_named(std::string_view id);

  std::vector<RunOutline> runs_;
  std::map<std::string, std::size_t> places_;
  std::optional<std::string> prompt_;
  /// The run of `prompt_`, while that is only a notification.
  std::optional<std::string> notified_run_;
  std::int64_t last_seq_ = 0;
  std::int64_t last_run_ = 0;
};

}  // namespace raider
