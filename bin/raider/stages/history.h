#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

struct History {
  /// JSON Lines for the engine.
  std::string records;
  /// What the crash rules found.
  std::vector<std::string> notes;
  Json todos;
};

/// From `raider-journal history`. Throws an Error.
History read_history(const std::string& root, const std::string& session, bool with_calls);

/// The events of a session that have one of these types, from `raider-journal show`.
std::vector<Json> recorded_events(const std::string& root, const std::string& session,
                                  const std::vector<std::string>& types);

}  // namespace raider
