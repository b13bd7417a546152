#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json.h"
#include "common/render/terminal.h"

namespace raider {

/// The argument that tells a person most about a call, judged by the arguments' names alone.
std::string main_argument(const Json& arguments);

/// "12 ms", "3.4 s", "2 min 5 s".
std::string duration_text(double seconds);

/// Turns events into one line per tool call. Lines have no newline and fit the terminal.
class Trace {
 public:
  /// Takes every event; gives a line for one that ends a call.
  std::optional<std::string> follow(const Json& event, const Terminal& terminal);
  /// The oldest call that is still running, to show until it ends; empty if there is none.
  [[nodiscard]] std::string running(const Terminal& terminal) const;

 private:
  struct Call {
    std::string id;
    std::string name;
    std::string argument;
    std::optional<double> started;
    bool is_refused = false;
  };

  static std::string finish(const Call& call, const Json& result, const Terminal& terminal);

  std::vector<Call> calls_;
};

}  // namespace raider
