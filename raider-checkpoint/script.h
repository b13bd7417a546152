#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// A call and what came of it.
struct Step {
  std::string name;
  Json arguments;
  /// Why it was refused; empty if it was not.
  std::string refusal;
  /// Empty while it has no result.
  std::string status;
  std::string content;
};

/// Puts the events of a call together.
class Steps {
 public:
  /// Returns the step that this event has completed, if any.
  const Step* take(const Json& event);

 private:
  std::map<std::string, Step> by_call_;
};

/// A recorded session, as what to say, what the model answers and what should come of it.
struct Script {
  /// Commands for `raider --rpc`.
  std::string commands;
  /// Holds the turns as `-e replay` reads them.
  std::string turns;
  std::vector<Step> steps;

  /// Each root that the session worked in becomes `root`. Calls that were cancelled or got no
  /// result are left out.
  static Script from(const std::vector<Json>& events, const std::string& root);
};

/// Replaces a path in all strings of `value`, but not where it is part of a longer name.
Json with_path_replaced(const Json& value, const std::string& from, const std::string& to);

}  // namespace raider
