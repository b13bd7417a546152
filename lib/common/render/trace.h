#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"
#include "common/render/layout.h"
#include "common/render/remarks.h"

namespace raider {

/// The argument that tells a person most about a call, judged by the arguments' names alone.
std::string main_argument(const Json& arguments);

/// A row that turns, and counts the seconds since `steady_seconds()` was `since`.
std::string spinner(std::string_view activity, double since, const Terminal& terminal);
/// How often it must be drawn.
inline constexpr int spinner_milliseconds = 100;

/// Turns events into a line per tool call, a line per remark, and the task list. Lines fit the
/// terminal, and the last has no newline.
class Trace {
 public:
  /// Takes every event; gives the lines that come before it or tell of it.
  std::optional<std::string> follow(const Json& event, const Terminal& terminal);
  /// What goes on, to show until something else does; empty between runs.
  [[nodiscard]] std::string running(const Terminal& terminal) const;

 private:
  struct Call {
    std::string id;
    std::string name;
    std::string argument;
    std::optional<double> started;
    bool is_refused = false;
    bool changed_tasks = false;
  };

  std::string follow_calls(const Json& event, const Terminal& terminal);
  static std::string finish(const Call& call, const Json& result, const Terminal& terminal);

  std::vector<Call> calls_;
  /// When the spinner began to wait for what it waits for now.
  double since_ = 0;
  bool is_in_run_ = false;
  bool is_writing_ = false;
  /// Held back, so that five changes in a row print one list.
  Json tasks_;
};

}  // namespace raider
