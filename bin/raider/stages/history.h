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

/// From `raider-journal history`; with `before`, as it was when that run began. Throws an Error.
History read_history(const std::string& root, const std::string& session, bool with_calls,
                     const std::string& before = "");

/// What raider-journal prints for these arguments. Throws an Error if it fails and prints nothing.
std::string ask_journal(const std::string& root, std::vector<std::string> arguments);

/// The events of a session that have one of these types, from `raider-journal show`.
std::vector<Json> recorded_events(const std::string& root, const std::string& session,
                                  const std::vector<std::string>& types);

}  // namespace raider
