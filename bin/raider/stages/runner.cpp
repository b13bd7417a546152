#include "stages/runner.h"

#include "common/os/environment.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// Counted, not timed, so that a stay in the background (Ctrl-Z) does not look like silence.
constexpr int max_missed_heartbeats = 4;

}  // namespace

Runner::Runner(EventLoop& event_loop, const Options& options, const Settings& settings,
               std::function<void(const Json&)> on_record)
    : event_loop_(event_loop),
      settings_(settings),
      on_record_(std::move(on_record)),
      command_(options.tool_runner),
      name_(fmt::format("the tool runner '{}'", one_line(options.tool_runner, 80))),
      patience_seconds_(env_number("RAIDER_RUNNER_TIMEOUT", 60, 1, 86'400)) {
  // Without a terminal ssh fails where it would otherwise wait, stopped, for a password.
  const Command command{.argv = {"/bin/sh", "-c", options.tool_runner + " raider-supervise"},
                        .group = Group::session};
  stage_.emplace(
      event_loop, command, "error", [this](const Json& told) { this->on_record(told); }, name_);
  const std::string root = options.tool_root.empty() ? settings.root : options.tool_root;
  stage_->send(record("hello", {{"root", root}}));
  schedule_heartbeat();
  const auto has_answered = [this] { return !greeting_.is_null(); };
  event_loop.wait(has_answered, options.max_seconds.value_or(2 * patience_seconds_));
  if (!has_answered())
    throw Outcome::failed("budget", fmt::format("{} did not answer within --max-time", name_));

  if (greeting_["version"].text() != version())
    throw UsageError("{} leads to raider {}, but this is {}", name_, greeting_["version"].text(),
                     version());
  if (!greeting_.has("root"))
    throw UsageError(
        "{} finds no directory '{}'\nhint: --tool-root names the project's place there", name_,
        root);
  root_ = greeting_["root"].text();
  home_ = greeting_["home"].text();
}

std::optional<Json> Runner::forward(Json record) {
  const std::string call = record["call"].text();
  if (record["type"] != "tool.call") {
    if (kept_calls_.contains(call)) return record;
    stage_->send(record);
  } else if (record.has("here")) {
    kept_calls_.insert(call);
    return record.set("root", settings_.root);
  } else {
    kept_calls_.erase(call);
    stage_->send(call_for_there(std::move(record)));
  }
  return std::nullopt;
}

Json Runner::call_for_there(Json call) const {
  if (const std::string program = call["program"].text(); is_within(program, settings_.root))
    call.set("program", join_path(root_, relative_to(program, settings_.root)));
  Json environment = Json::object();
  for (const auto& [name, value] : call["env"].members()) {
    if (!Keys::is_key_variable(name) && !settings_.keys.has_key_in(value.text()))
      environment.set(name, value);
  }
  // The instruction files that the model has seen are ours, not those over there.
  Json context = call["context"];
  context.erase("known_files").set("project", root_);
  return call.set("env", environment).set("context", context);
}

void Runner::on_record(const Json& record) {
  missed_heartbeats_ = 0;
  if (record["type"] == "hello")
    greeting_ = record;
  else
    on_record_(record);
}

void Runner::schedule_heartbeat() {
  heartbeat_ = event_loop_.poller().after(patience_seconds_ / max_missed_heartbeats,
                                          [this] { send_heartbeat(); });
}

// A cut cable closes no pipe, and the timeouts of the calls are kept on the other side.
void Runner::send_heartbeat() {
  if (missed_heartbeats_++ < max_missed_heartbeats) {
    stage_->send(record("hello"));
    return schedule_heartbeat();
  }
  event_loop_.fail("error", fmt::format("{} has been silent for {} s", name_, patience_seconds_));
  stage_->abandon();
}

}  // namespace raider
