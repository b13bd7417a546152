#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/inbox.h"
#include "core/metrics.h"
#include "project/context/context.h"
#include "project/tools/toolbox.h"
#include "run/agents/agent_spec.h"
#include "run/agents/inheritance.h"
#include "run/agents/subagents.h"
#include "run/budget.h"
#include "run/hooks/lifecycle.h"
#include "run/idle_interval.h"
#include "run/permissions/gate.h"
#include "run/prompt_and_tools.h"
#include "run/whereabouts.h"
#include "stages/answer_schema.h"
#include "stages/attachments.h"
#include "stages/checkpoints.h"
#include "stages/stages.h"

namespace raider {

/// Owns all that lasts from one run to the next, and wires the parts together. Only the loop and
/// the front ends take it; each part is given just what it uses. Nothing else changes the settings.
class Conversation {
 public:
  /// `person` may be null; `agent_spec` is set in a subagent. Throws ConfigError.
  Conversation(Stages& stages, const Options& options, Settings& settings, Person* person,
               std::optional<AgentSpec> agent_spec = {});
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  ~Conversation();

  /// Gives the engine the history of --session or --continue, and tells what the journal lacks.
  void resume();
  /// Makes the conversation what it was before this run of its session. The journal keeps all.
  void rewind(const std::string& run);
  /// Reads the settings and the context again. An Error leaves all as it was.
  void reload();
  /// The MCP servers of a front end, as in .mcp.json. They win over configured ones of their names.
  void set_client_servers(const Json& servers);
  /// Changes the model for the rest of the conversation.
  void set_model(const std::string& model);
  /// Changes the effort for the rest of the conversation to one of `effort_levels()`.
  void set_effort(const std::string& level);
  /// In a subagent, takes note of its caller's changed rights. Our own agents hear of them at once.
  void receive_rights(Rights callers);
  /// Puts those in force. The loop does this before each call.
  void apply_rights();
  /// Brings the engine's system prompt and tools up to date.
  void refresh_prompt_and_tools() { prompt_and_tools_.refresh(situation(), audience()); }
  /// Starts over in the same session.
  void clear();
  /// Ends the agents and leaves the worktree.
  void stop_work(std::string_view reason);
  /// Stops the work, and then fires the SessionEnd hooks.
  void end(std::string_view reason);

  /// Gives the model and the stream a user message with these fields. Only the model gets
  /// `preface`.
  void tell_model(Json message, const std::string& preface = "");
  /// Takes keys and tokens out of a tool's output.
  void hide_secrets(std::string& output);
  /// Makes a call, with all that does not come from the policy.
  [[nodiscard]] ToolInvocation invocation(std::string call, const Tool& tool, Json arguments) const;
  /// The model's window in tokens, if `context_size` or an earlier turn has told it.
  [[nodiscard]] std::optional<std::int64_t> window() const;
  [[nodiscard]] bool has_small_window() const;
  void count_usage(const Json& event);
  /// Shows the warnings that have not been shown.
  void show_warnings();

  Stages& stages;
  const Options& options;
  const Settings& settings;
  Person* const person;
  const std::optional<AgentSpec> agent_spec;
  std::unique_ptr<Context> context;
  Toolbox tools;
  Gate gate;
  Hooks hooks{stages.event_loop, settings, hooks_host()};
  LifecycleHooks lifecycle{hooks, agent_spec ? agent_spec->type : ""};
  Inbox inbox;
  Metrics metrics;
  Checkpoints checkpoints{stages, options, settings};
  Budget budget{stages.event_loop, options, metrics.usage, budget_host()};
  AgentTypes agent_types{settings};
  Subagents agents{as_agent_caller()};
  const IdleInterval::Host idle_host = make_idle_host();
  const AnswerSchema schema{options.schema, stages.output};
  Attachments attachments = Attachments::read(options.attachments, stages.engine);
  /// The list of the last `todo.updated`.
  Json todos = Json::array();
  /// What the model was told in this conversation, apart from prompts and results.
  Told told;
  /// The `worktree.entered` event, while we are in one.
  Json worktree;
  /// Whether a tool's output has had a key taken out.
  bool has_hidden_a_key = false;
  /// Whether each call that has a preview is preceded by a `tool.preview`.
  bool shows_previews = false;

 private:
  Hooks::Host hooks_host();
  Budget::Host budget_host();
  AgentCaller as_agent_caller();
  IdleInterval::Host make_idle_host();
  [[nodiscard]] Json common_hook_input() const;
  [[nodiscard]] Rights rights_in_force() const;
  [[nodiscard]] PromptAndTools::Situation situation() const;
  [[nodiscard]] Audience audience() const;
  void forget_history();
  void configure_mcp();
  [[nodiscard]] std::unique_ptr<Context> fresh_context() const;
  void on_event(const Json& event);
  void on_tool_event(Json event);

  Settings& settings_;
  Inheritance inheritance_{agent_spec};
  PromptAndTools prompt_and_tools_;
  Json restored_todos_;
  Json client_servers_;
  std::set<std::string> shown_warnings_;
};

}  // namespace raider
