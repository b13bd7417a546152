#include "run/hooks/hooks.h"

#include <algorithm>
#include <set>

#include "common/os/clock.h"
#include "common/os/files.h"
#include "common/raider/install.h"

namespace raider {
namespace {

constexpr double async_timeout_seconds = 7 * 24 * 3600;
constexpr double env_file_seconds = 60;
constexpr std::size_t max_shown_characters = 2000;

bool is_same(const Hook& a, const Hook& b) {
  return a.command == b.command && a.args == b.args && a.type == b.type &&
         (a.plugin ? a.plugin->folder : "") == (b.plugin ? b.plugin->folder : "");
}

Json ran_event(const Hook& hook, const HookEvent& event) {
  Json ran = record(
      "hook.ran", {{"hook_event", hook.event}, {"source", hook.source}, {"command", hook.command}});
  ran.set_if_any("matcher", hook.matcher).set_if_any("args", hook.args);
  if (hook.plugin) ran.set("plugin", hook.plugin->name);
  if (event.invocation != nullptr) ran.set("call", event.invocation->call);
  return ran;
}

Hook within(std::optional<double> seconds, Hook hook) {
  if (seconds) hook.timeout_seconds = std::min(hook.timeout_seconds, *seconds);
  return hook;
}

Json variables_of(const Hook& hook, const Settings& settings) {
  Json variables = Json::object(
      {{"CLAUDE_PROJECT_DIR", settings.claude ? settings.claude->project_folder : settings.root}});
  if (!hook.plugin) return variables;
  make_directories(hook.plugin->data_folder);
  variables.set("CLAUDE_PLUGIN_ROOT", hook.plugin->folder);
  return variables.set("CLAUDE_PLUGIN_DATA", hook.plugin->data_folder);
}

/// A shell expands the variables itself, so a folder's name never becomes code.
std::vector<std::string> argv_of(const Hook& hook, const Json& variables) {
  if (!hook.args) return {hook.wants_bash ? "bash" : "sh", "-c", hook.command};
  std::vector<std::string> argv = *hook.args;
  argv.insert(argv.begin(), hook.command);
  for (std::string& word : argv)
    for (const auto& [name, value] : variables.members())
      word = replace_all(word, "${" + name + "}", value.text());
  return argv;
}

}  // namespace

Hooks::Hooks(EventLoop& event_loop, const Settings& settings, Host host)
    : event_loop_(event_loop),
      settings_(settings),
      host_(std::move(host)),
      supervisor_(event_loop) {
  supervisor_.on_event = [this](const Json& record) { on_exit(record); };
  load();
}

void Hooks::load() {
  warnings_.clear();
  hooks_ = parse_hooks(settings_.hooks, warnings_);
}

bool Hooks::has(std::string_view event) const {
  return std::ranges::find(hooks_, event, &Hook::event) != hooks_.end();
}

bool Hooks::has_run_since(double time) const {
  return last_end_ > time || !started_.empty() || supervisor_.has_leftovers();
}

HookReply Hooks::fire(const HookEvent& event) {
  const std::vector<Hook> hooks = matching(event);
  return hooks.empty() ? HookReply{} : await(start_all(hooks, event, input_for(event)));
}

Poller::Watch Hooks::fire_after(double seconds, const HookEvent& event) {
  std::vector<Hook> hooks = matching(event);
  if (hooks.empty()) return nullptr;
  // The input is made now, since that may wait, which a callback must not.
  return event_loop_.poller().after(
      seconds, [this, event, hooks = std::move(hooks), input = input_for(event)] {
        start_all(hooks, event, input);
      });
}

void Hooks::read_env_files() {
  if (trim(unread_env_script_).empty()) return;
  const Hook reader{.event = "SessionStart",
                    .command = ". $CLAUDE_ENV_FILE",
                    .timeout_seconds = env_file_seconds,
                    .source = "raider"};
  await({start(reader, Json::object({{"env_script", std::exchange(unread_env_script_, "")}}),
               host_.common_input()["cwd"].text(), ran_event(reader, {}))});
}

Json Hooks::environment() const {
  Json environment(settings_.environment);
  return environment.merge(variables_);
}

Json Hooks::input_for(const HookEvent& event) const {
  Json input = Json::object({{"hook_event_name", event.name}});
  return settings_.keys.redacted(input.merge(host_.common_input()).merge(event.fields));
}

/// Returns the ids of those that are to be waited for.
std::vector<std::string> Hooks::start_all(const std::vector<Hook>& hooks, const HookEvent& event,
                                          const Json& input) {
  std::vector<std::string> awaited;
  for (const Hook& hook : hooks) {
    Json ran = ran_event(hook, event);
    const bool can_run =
        hook.type == "command" && (hook.condition.empty() || event.invocation != nullptr);
    if (can_run) {
      const Json order =
          Json::object({{"input", input}, {"env_file", event.name == "SessionStart"}});
      const std::string id =
          start(within(event.max_seconds, hook), order, input["cwd"].text(), ran);
      if (!hook.is_async) awaited.push_back(id);
    }
    if (!can_run || hook.is_async) host_.emit(ran.set("outcome", can_run ? "running" : "skipped"));
  }
  return awaited;
}

HookReply Hooks::await(const std::vector<std::string>& awaited) {
  const auto has_ended = [this](const std::string& id) { return supervisor_.has_result(id); };
  const auto conclude_all = [&] {
    HookReply all;
    for (const std::string& id : awaited)
      if (has_ended(id)) all.merge(conclude(id, supervisor_.take_result(id)));
    return all;
  };
  try {
    event_loop_.wait([&] { return std::ranges::all_of(awaited, has_ended); });
  } catch (const Outcome&) {
    supervisor_.cancel({awaited.begin(), awaited.end()});
    conclude_all();
    throw;
  }
  return conclude_all();
}

std::vector<Hook> Hooks::matching(const HookEvent& event) {
  std::vector<Hook> found;
  for (const Hook& hook : hooks_) {
    if (hook.event != event.name || !hook.matches(event.subjects)) continue;
    if (!hook.condition.empty() && event.invocation != nullptr &&
        !host_.matches(hook.condition, *event.invocation))
      continue;
    if (std::ranges::none_of(found, [&](const Hook& other) { return is_same(hook, other); }))
      found.push_back(hook);
  }
  return found;
}

bool Hooks::after_stop(const std::function<void()>& step) {
  if (event_loop_.is_urgent() || !event_loop_.failure().empty()) return false;
  event_loop_.forget_stop();
  try {
    step();
    return true;
  } catch (const Outcome&) {
    return false;
  }
}

std::string Hooks::start(const Hook& hook, Json order, const std::string& cwd, const Json& event) {
  runner_ = {.name = "hook",
             .speaks_jsonl = true,
             .timeout_seconds = hook.is_async ? async_timeout_seconds : hook.timeout_seconds,
             .program = libexec_path("raider-hook")};
  const Json variables = variables_of(hook, settings_);
  ToolInvocation invocation{.call = fmt::format("hook{}", ++count_),
                            .tool = &runner_,
                            .arguments = order.set("argv", argv_of(hook, variables)),
                            .root = is_directory(cwd) ? cwd : settings_.root,
                            .environment = environment()};
  invocation.environment.merge(variables);
  started_[invocation.call] = {.hook = hook, .event = event, .time = steady_seconds()};
  supervisor_.start(invocation);
  return invocation.call;
}

void Hooks::on_exit(const Json& record) {
  const auto found = started_.find(record["call"].text());
  if (found == started_.end()) return;
  HookExit& exit = found->second.exit;
  exit = {.out = record["stdout"].text(),
          .err = record["stderr"].text(),
          .problem = record["problem"].text(),
          .is_lost = record["lost"].flag(),
          .env_script = record["env_script"].text(),
          .variables = record["variables"]};
  found->second.seconds = steady_seconds() - found->second.time;
  if (record.has("exit")) exit.code = static_cast<int>(record["exit"].integer());
  if (!found->second.hook.is_async) return;
  for (std::string& text : conclude(found->first, {}).context)
    async_context_.push_back(std::move(text));
}

HookReply Hooks::conclude(const std::string& id, const ToolResult& result) {
  auto [hook, ran, time, exit, took] = std::move(started_.extract(id).mapped());
  last_end_ = epoch_seconds();
  const double seconds = took.value_or(std::min(steady_seconds() - time, hook.timeout_seconds));
  if (!took) {
    exit.timed_out = seconds >= hook.timeout_seconds;
    exit.is_lost = !exit.timed_out;
    exit.problem = exit.timed_out ? fmt::format("no end after {} seconds", hook.timeout_seconds)
                                  : result.content;
  }
  ran.set("duration_ms", static_cast<std::int64_t>(seconds * 1000));
  if (result.status == "cancelled") {
    host_.emit(ran.set("outcome", "cancelled"));
    return {};
  }
  if (!exit.env_script.empty()) unread_env_script_ += exit.env_script + '\n';
  for (const auto& [name, value] : exit.variables.members())
    if (host_.admits_variable(name, value.text())) variables_.set(name, value);
  HookReply reply = HookReply::of(hook, exit);
  const char* failure = exit.timed_out ? "timeout" : "error";
  ran.set("outcome", !reply.objections.empty() ? "block"
                     : reply.error.empty()     ? "success"
                                               : failure);
  ran.set_if_any("exit", exit.code)
      .set_if_any("message", reply.objections.empty() ? reply.error : reply.objections[0]);
  for (auto [name, text] : {std::pair{"stdout", exit.out}, {"stderr", exit.err}}) {
    settings_.keys.redact(text);  // before the cut, which could leave half a key
    ran.set_if_any(name, first_characters(text, max_shown_characters));
  }
  host_.emit(ran);

  const auto tell = [&, &event = hook.event](std::string_view kind, const std::string& text) {
    host_.emit(record("hook.message", {{"hook_event", event}, {"kind", kind}, {"text", text}}));
  };
  for (const std::string& message : reply.messages) tell("system", message);
  if (!reply.error.empty())
    tell("error", fmt::format("the {} hook '{}' of {} failed: {}", hook.event,
                              one_line(hook.command, 80), hook.source, reply.error));
  if (reply.stop) tell("stopped", reply.stop->empty() ? "a hook stopped the run" : *reply.stop);
  return reply;
}

}  // namespace raider
