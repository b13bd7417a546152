// How a Conversation is put together: what each of its parts is given.
#include "run/conversation.h"
#include "run/hooks/question_hooks.h"

namespace raider {
namespace {

Toolbox tools_for(const Options& options, const Settings& settings,
                  const std::optional<AgentSpec>& agent_spec) {
  return agent_spec ? Toolbox::inherited(agent_spec->tools, agent_spec->offered)
                    : Toolbox::discover(options, settings);
}

/// A local server names its own model. What keeps it from telling fails the first turn.
std::string model_of_server(Engine& engine) {
  try {
    return engine.query(record("stats", {{"ask_server", true}}))["model"].text();
  } catch (const Error&) {
    return "";
  }
}

/// Treats a variable of $CLAUDE_ENV_FILE as one of the settings' `env` is treated.
bool admits_variable(Settings& settings, Output& output, const std::string& name,
                     const std::string& value) {
  const bool is_key = Keys::is_key_variable(name) || settings.keys.has_key_in(value);
  if (Keys::is_key_variable(name)) settings.keys.add_secret(value);
  settings.keys.note_variable(name, value);
  if (!is_key || is_among(name, settings.layers().value("pass_env").strings())) return true;
  output.notice(fmt::format(
      "not passing on '{}' of CLAUDE_ENV_FILE: it is a key, and 'pass_env' does not name it",
      one_line(name, 80)));
  return false;
}

}  // namespace

Conversation::Conversation(Stages& stages, const Options& options, Settings& settings,
                           Person* person, std::optional<AgentSpec> its_spec)
    : stages(stages),
      options(options),
      settings(settings),
      person(person),
      agent_spec(std::move(its_spec)),
      context(std::make_unique<Context>(options, settings)),
      tools(tools_for(options, settings, agent_spec)),
      gate(stages, settings, tools, person),
      settings_(settings),
      prompt_and_tools_(
          {options, settings, context, agent_spec, agent_types, stages.mcp, schema.instructions()},
          tools, [&stages](const Json& record) { stages.engine.add(record); }) {
  stages.engine.on_event = stages.mcp.on_event = [this](const Json& event) { on_event(event); };
  if (settings.engine.model.empty()) settings_.engine.model = model_of_server(stages.engine);
  if (agent_spec)
    gate.inherit(agent_spec->rights.policy, agent_spec->is_read_only);
  else
    budget.require_price();  // an agent's run fails instead, so that its caller hears why
  prompt_and_tools_.renew(situation());
  stages.supervisor.on_event = [this](const Json& event) { on_tool_event(event); };
  gate.before_asking = [this](ToolInvocation call) {
    return before_permission_question(hooks, call);
  };
  gate.on_question = [this](const Json& question) { notify_of_question(hooks, question); };
  if (!options.work_in.empty()) {
    gate.enter_root(options.work_in);
    if (const Tool* tool = with_role(tools.known(), "enter_worktree"))
      gate.forbid(*tool, "working in a copy");
  }
  if (!agent_spec) configure_mcp();
}

Conversation::~Conversation() {
  stages.engine.on_event = stages.mcp.on_event = stages.supervisor.on_event = nullptr;
}

Hooks::Host Conversation::hooks_host() {
  return {.common_input = [this] { return common_hook_input(); },
          .matches = [this](const std::string& rule,
                            ToolInvocation& call) { return gate.matches(rule, call); },
          .emit = [this](Json event) { stages.output.emit(std::move(event)); },
          .admits_variable =
              [this](const std::string& name, const std::string& value) {
                return admits_variable(settings_, stages.output, name, value);
              }};
}

Json Conversation::common_hook_input() const {
  const std::string session = stages.output.await_session();
  Json input = Json::object({{"session_id", agent_spec ? agent_spec->caller_session : session},
                             {"cwd", gate.root()},
                             {"permission_mode", name_of(gate.mode())}});
  input.set_if_any("transcript_path", stages.output.session_path());
  if (!agent_spec) return input;
  return input.set("agent_id", session.empty() ? agent_spec->id : session)
      .set("agent_type", agent_spec->type);
}

Budget::Host Conversation::budget_host() {
  return {.is_scripted = settings.engine.engine == "replay",
          .model_lacks_price = [this] { return stages.engine.is_known_to_lack("priced"); },
          .on_breach = [this] { agents.cancel_all(); }};
}

AgentCaller Conversation::as_agent_caller() {
  return {stages,
          options,
          settings,
          agent_spec,
          agent_types,
          context,
          tools,
          budget,
          gate,
          inbox,
          person,
          [this] { return inheritance_.updated(rights_in_force()); },
          [this](const Json& usage) { count_usage(usage); },
          [this](const Json& change) { checkpoints.before_foreign(change); }};
}

IdleInterval::Host Conversation::make_idle_host() {
  const auto has_silent_work = [this](double since) {
    return stages.supervisor.has_leftovers() || hooks.has_run_since(since);
  };
  // A job or an agent that has ended meanwhile has left a notification.
  const auto has_worked = [this](double since) {
    return !inbox.notifications.empty() || agents.has_running() ||
           stages.supervisor.has_processes() || hooks.has_run_since(since);
  };
  return {stages.event_loop.poller(), [this] { return checkpoints.is_recording(); },
          has_silent_work, has_worked,
          [this](double from, double to) { checkpoints.note_pause(from, to); }};
}

Rights Conversation::rights_in_force() const {
  Rights rights{gate.state_for_subagent(), settings.hooks};
  for (const auto& [name, value] : hooks.environment().members())
    if (value.is_string()) rights.environment[name] = value.text();
  return rights;
}

PromptAndTools::Situation Conversation::situation() const {
  return {gate.root(), gate.was_planning()};
}

}  // namespace raider
