#include "run/conversation.h"

#include "config/mcp_login_secrets.h"
#include "config/provider.h"
#include "run/worktree.h"

namespace raider {
namespace {

/// The conversation stays with its engine, model and effort, and a provider's endpoint stays
/// pinned.
Settings loaded_again(const Options& options, const Settings& settings) {
  Settings fresh = Settings::load(options, settings.given_keys);
  if (options.provider.empty()) hide_alias_keys(fresh);
  if (options.provider.empty() && fresh.engine.engine != settings.engine.engine &&
      !settings.trust_needed.empty()) {
    // The running engine stays, so the prompts that were kept from it must be kept from it still.
    fresh.trust_needed =
        fmt::format("the engine is now {}; start raider again to use it", fresh.engine.engine);
  }
  if (!options.provider.empty() || fresh.engine.engine != settings.engine.engine) {
    fresh.engine = settings.engine;
    fresh.keys = settings.keys;
  }
  fresh.engine.model = settings.engine.model;
  fresh.engine.options.set_if_any("effort", settings.engine.options["effort"]);
  return fresh;
}

/// A step of tidying up, which a signal may cut short.
void run_unless_interrupted(Stages& stages, const std::function<void()>& step) {
  if (stages.event_loop.is_urgent() || !stages.event_loop.failure().empty()) return;
  try {
    step();
  } catch (const Outcome&) {
    stages.supervisor.cancel();
  }
}

}  // namespace

void Conversation::reload() {
  Settings other = loaded_again(options, settings);
  std::swap(settings_, other);
  try {
    auto fresh = fresh_context();
    Toolbox found = Toolbox::discover(options, settings);
    std::vector<std::string> unused;
    parse_hooks(settings.hooks, unused);  // refuses a broken guard while the old one still stands
    gate.reload(settings, found);
    context = std::move(fresh);
    tools = std::move(found);
  } catch (const Error&) {
    std::swap(settings_, other);
    throw;
  }
  for (const auto& [name, value] : hooks.environment().members())
    settings_.keys.note_variable(name, value.text());
  stages.engine.follow(settings);
  hooks.load();
  agent_types = AgentTypes(settings);
  configure_mcp();
  prompt_and_tools_.renew(situation());
  agents.pass_on_rights();
  shown_warnings_.clear();
  show_warnings();
}

void Conversation::set_client_servers(const Json& servers) {
  client_servers_ = servers;
  configure_mcp();
}

void Conversation::configure_mcp() {
  std::erase_if(settings_.mcp_servers, [this](const McpServer& server) {
    return server.scope == "client" || client_servers_.has(server.name);
  });
  for (const auto& [name, entry] : client_servers_.members())
    settings_.mcp_servers.push_back({.name = name, .scope = "client", .entry = entry});
  stages.mcp.configure(settings, options.rpc && person != nullptr);
}

void Conversation::set_model(const std::string& model) {
  settings_.engine.model = model;
  stages.engine.add(record("configure", {{"model", model}}));
}

void Conversation::set_effort(const std::string& level) {
  settings_.engine.options.set("effort", level);
  stages.engine.add(record("configure", {{"effort", level}}));
}

void Conversation::receive_rights(Rights callers) {
  inheritance_.receive(std::move(callers));
  agents.pass_on_rights();
}

void Conversation::apply_rights() {
  if (!inheritance_.is_pending()) return;
  Rights rights = inheritance_.take(rights_in_force());
  gate.inherit(rights.policy, agent_spec->is_read_only);
  settings_.environment = std::move(rights.environment);
  settings_.hooks = std::move(rights.hooks);
  hooks.load();
}

void Conversation::stop_work(std::string_view reason) {
  agents.stop_all();
  run_unless_interrupted(
      stages, [&] { leave_worktree(*this, reason == "clear" ? "clear" : "session_end"); });
}

void Conversation::end(std::string_view reason) {
  stop_work(reason);
  run_unless_interrupted(stages, [&] { lifecycle.end_session(reason); });
}

void Conversation::hide_secrets(std::string& output) {
  hide_mcp_logins(settings_.keys);
  if (settings.keys.redact(output)) has_hidden_a_key = true;
}

void Conversation::tell_model(Json message, const std::string& preface) {
  hide_mcp_logins(settings_.keys);
  message.set("type", "message").set("role", "user");
  Json told = message;
  if (!preface.empty()) told.set("content", preface + message["content"].text());
  stages.engine.add(settings.keys.redacted(told));
  stages.output.emit(message.set_if_any("preface", preface));
}

ToolInvocation Conversation::invocation(std::string call, const Tool& tool, Json arguments) const {
  ToolInvocation invocation{.call = std::move(call),
                            .tool = &tool,
                            .arguments = std::move(arguments),
                            .root = gate.root()};
  invocation.context.set("project", settings.root);
  if (tool.group == "tasks") invocation.context.set_if_any("todos", restored_todos_);
  if (tool.effect == Effect::write)
    invocation.context.set_if_any("known_files", context->instruction_files())
        .set("known_since", context->read_since());
  if (!tool.group.empty())
    invocation.context.set("settings",
                           Json::object({{"preferred_lib_target", settings.preferred_lib_target},
                                         {"worktree_base_ref", settings.worktree_base_ref},
                                         {"worktree_folder", worktree_folder(settings)}}));
  invocation.environment = hooks.environment();
  invocation.keys = search_keys_for(tool, settings.keys);
  return invocation;
}

void Conversation::count_usage(const Json& event) {
  metrics.add_usage(event);
  if (stages.supervisor.uplink) stages.supervisor.uplink(event);
  budget.on_usage();
}

void Conversation::show_warnings() {
  if (agent_spec) return;  // its caller has shown them
  for (const auto& warnings : {settings.warnings, context->warnings(), gate.warnings(),
                               hooks.warnings(), agent_types.warnings()})
    for (const std::string& warning : warnings)
      if (shown_warnings_.insert(warning).second) stages.output.notice(warning);
}

std::unique_ptr<Context> Conversation::fresh_context() const {
  auto fresh = std::make_unique<Context>(options, settings);
  fresh->keep_switches_of(*context);
  return fresh;
}

void Conversation::on_event(const Json& event) {
  if (event["type"] == "secret") {
    for (Keys* keys : {&settings_.keys, &settings_.given_keys})
      keys->add_secret(event["text"].text());
    return;
  }
  if (event["type"] == "model.usage") count_usage(event);
  // The summary may have lost the reminders that were given once.
  if (event["type"] == "history.compacted") context = fresh_context();
  if (event["type"] == "history.compacted") lifecycle.note_compaction();
  if (event["type"] == "notice")
    stages.output.notice(event["text"].text());
  else
    stages.output.emit(event);
}

// A closed list: no tool may forge a permission event or the end of the run.
void Conversation::on_tool_event(Json event) {
  const std::string type = event["type"].text();
  if (type.starts_with("job.")) return inbox.take(event);
  if (!is_among(type, {"todo.updated", "worktree.entered", "worktree.exited"})) return;
  event.erase("call");
  if (type == "todo.updated") todos = event["todos"];
  if (type.starts_with("worktree.")) worktree = type == "worktree.entered" ? event : Json();
  stages.output.emit(std::move(event));
}

}  // namespace raider
