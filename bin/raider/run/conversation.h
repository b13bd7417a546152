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
#include "run/hooks/hooks.h"
#include "run/permissions/gate.h"
#include "run/prompt_and_tools.h"
#include "stages/answer_schema.h"
#include "stages/attachments.h"
#include "stages/checkpoints.h"
#include "stages/stages.h"

namespace raider {

/// All that lasts from one run to the next. The parts of the loop reach each other through it.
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
  /// Reads the settings and the context again. An Error leaves all as it was.
  void reload();
  /// The MCP servers of a front end, as in .mcp.json. They win over configured ones of their names.
  void set_client_servers(const Json& servers);
  /// Starts over in the same session.
  void clear();
  /// Ends the agents and leaves the worktree.
  void stop_work(std::string_view reason);
  /// The same, and then the SessionEnd hooks.
  void end(std::string_view reason);

  /// A user message with these fields, for the model and the stream. Only the model gets `preface`.
  void tell_model(Json message, const std::string& preface = "");
  /// A call with all that does not come from the policy.
  [[nodiscard]] ToolInvocation invocation(std::string call, const Tool& tool, Json arguments) const;
  void count_usage(const Json& event);
  /// Shows those of the settings, the context and the policy that have not been shown.
  void show_warnings();

  Stages& stages;
  const Options& options;
  Settings& settings;
  Person* const person;
  const std::optional<AgentSpec> agent_spec;
  std::unique_ptr<Context> context;
  Toolbox tools;
  Gate gate;
  Hooks hooks;
  Inbox inbox;
  Metrics metrics;
  Checkpoints checkpoints{stages, options, settings};
  Subagents agents;
  Inheritance inheritance{*this};
  PromptAndTools prompt_and_tools{*this};
  const AnswerSchema schema{options.schema, stages.output};
  Attachments attachments = Attachments::read(options.attachments, stages.engine);
  Budget budget{*this};
  /// The list of the last `todo.updated`.
  Json todos = Json::array();
  /// The `worktree.entered` event, while we are in one.
  Json worktree;
  /// The `source` of the SessionStart hooks that the next run owes; empty if none.
  std::string opening = "startup";
  /// Whether a tool's output has had a key taken out.
  bool has_hidden_a_key = false;
  /// Whether each call that has a preview is preceded by a `tool.preview`.
  bool shows_previews = false;

 private:
  void configure_mcp();
  [[nodiscard]] std::unique_ptr<Context> fresh_context() const;
  void on_event(const Json& event);
  void on_tool_event(Json event);

  Json restored_todos_;
  Json client_servers_;
  std::set<std::string> shown_warnings_;
};

}  // namespace raider
