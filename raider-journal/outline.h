#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/json.h"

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
  /// The first input of a person, else the first notification.
  std::optional<std::string> prompt;
  bool prompt_is_notification = false;
  /// Calls without a result, whose outcome nobody knows.
  std::vector<CallOutline> unknown_calls;
};

/// What the crash rules make of a journal's records, without keeping the records.
class Outline {
 public:
  void add(const Json& record);

  /// In order of first appearance.
  [[nodiscard]] const std::vector<RunOutline>& runs() const { return runs_; }
  [[nodiscard]] std::int64_t last_seq() const { return last_seq_; }
  /// The highest N of a run "rN".
  [[nodiscard]] std::int64_t last_run() const { return last_run_; }

 private:
  RunOutline& run_named(const std::string& id);

  std::vector<RunOutline> runs_;
  std::map<std::string, std::size_t> places_;
  std::int64_t last_seq_ = 0;
  std::int64_t last_run_ = 0;
};

}  // namespace raider
