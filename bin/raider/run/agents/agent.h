#pragma once

#include <memory>
#include <string>

#include "run/agents/agent_process.h"

namespace raider {

/// What is kept of an agent's `run.finished`.
struct AgentEnd {
  std::string status;
  /// This is its answer or its error, cut to size.
  std::string message;
  std::int64_t tool_calls = 0;
  double seconds = 0;

  static AgentEnd of(const Json& finished);
};

/// What a conversation knows of one of its subagents, running or not.
struct Agent {
  std::string id;
  std::string name;
  std::string type;
  std::string description;
  std::string model;
  std::string session;
  /// The name of its worktree, if it is isolated.
  std::string worktree;
  bool can_resume = true;

  // Of its latest run:
  std::string call;
  bool is_background = false;
  bool is_resumed = false;
  bool is_announced = false;
  /// The end of a silenced agent is no news to the model.
  bool is_silenced = false;
  std::int64_t slot = 0;
  std::int64_t last_tokens = 0;
  /// Holds the agent's `worktree.entered`, unless the worktree was removed again.
  Json kept_worktree;
  AgentEnd end;
  std::unique_ptr<AgentProcess> process;

  [[nodiscard]] bool is_running() const { return process && !process->has_ended(); }
  /// "running", "completed", "failed" or "killed".
  [[nodiscard]] std::string status() const;

  [[nodiscard]] Json started_event() const;
  [[nodiscard]] Json finished_event() const;
  /// The `tool.answer` for a foreground call.
  [[nodiscard]] Json result() const;
  /// Returns the `tool.answer` for a call that asks how a background agent is doing.
  [[nodiscard]] Json progress() const;
  [[nodiscard]] std::string notification() const;
};

}  // namespace raider
