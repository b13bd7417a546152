#pragma once

#include <map>
#include <string>

#include "common/json/json.h"
#include "folds.h"

namespace raider {

/// What stands around the trace's lines: the model's reasoning, the diff of an edit, the output of
/// a command, and why a call failed.
class WorkDetails {
 public:
  explicit WorkDetails(Folds& folds) : folds_(folds) {}

  /// Takes every event; gives the row that sums up the reasoning, once the model has moved on.
  std::string follow_reasoning(const Json& event, const Terminal& terminal);
  /// Takes every event; gives the rows for under the line of a call that has ended.
  std::string follow_calls(const Json& event, const Terminal& terminal);
  /// The reasoning or the output that is arriving, for under the spinner.
  [[nodiscard]] std::string live(const Terminal& terminal) const;

 private:
  struct Call {
    std::string title;
    bool is_command = false;
    /// A question has shown its diff, or a warning its refusal.
    bool is_diff_shown = false;
    bool is_refused = false;
    std::string diff;
    std::string progress;
  };

  std::string finish(Call call, const Json& result, const Terminal& terminal);

  Folds& folds_;
  std::map<std::string, Call> calls_;
  std::string reasoning_;
};

}  // namespace raider
