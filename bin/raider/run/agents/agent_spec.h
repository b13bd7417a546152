#pragma once

#include <string>
#include <vector>

#include "config/settings.h"

namespace raider {

/// The descriptors that a subagent inherits from its caller.
inline constexpr int spec_descriptor = 4;
inline constexpr int uplink_descriptor = 5;
inline constexpr int slots_descriptor = 6;

/// What decides about a conversation's calls. A subagent takes these from its caller, not from
/// files, which may have changed since the caller read them.
struct Rights {
  /// The caller's Gate gives this state.
  Json policy;
  std::vector<HookSource> hooks;
  std::map<std::string, std::string> environment;

  [[nodiscard]] Json to_json() const;
  static Rights from_json(const Json& json);
};

/// What makes a child raider a subagent.
struct AgentSpec {
  std::string id;
  std::string type;
  std::int64_t depth = 1;
  std::string caller_session;
  std::string mission;
  EngineChoice engine;
  /// The caller's Toolbox gives this state.
  Json tools;
  std::vector<std::string> offered;
  /// These are the rights as they were at the agent's start.
  Rights rights;
  AgentSettings limits;
  bool is_read_only = false;
  bool may_ask = false;
  /// The name of its own worktree; empty if it has none.
  std::string worktree;
  /// These go into the first line of the agent's journal.
  Json session_fields;

  [[nodiscard]] Json to_json() const;
  static AgentSpec from_json(const Json& json);
};

}  // namespace raider
