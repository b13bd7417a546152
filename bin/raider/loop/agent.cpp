#include "loop/agent.h"

#include <unistd.h>

#include "common/clock.h"
#include "context/system_prompt.h"

namespace raider {

Agent::Agent(Stages& stages, const Options& options, const Settings& settings, Toolbox tools,
             Person* person)
    : stages_(stages),
      options_(options),
      settings_(settings),
      tools_(std::move(tools)),
      gate_(stages, settings, tools_, person),
      round_(stages, tools_, gate_, settings.keys),
      wants_deltas_(options.rpc || (!options.is_machine_output() && ::isatty(STDOUT_FILENO) != 0)) {
  Json offers = Json::array();
  for (const Tool& tool : tools_.all()) offers.push(tool.offer());
  Engine& engine = stages_.engine;
  engine.on_event = [this](const Json& event) { on_engine_event(event); };
  engine.add(record("system", {{"content", system_prompt(options, settings, tools_.names())}}));
  engine.add(record("tools", {{"tools", offers}}));
}

Outcome Agent::run(const std::string& prompt) {
  const double started = steady_seconds();
  ++metrics_.raids;
  announce();
  Outcome outcome;
  try {
    stages_.supervisor.reset("run");
    tell_model(Json::object({{"content", prompt}}));
    outcome = converse();
  } catch (const Outcome& stop) {
    outcome = stop;
  } catch (const Error& error) {
    outcome = Outcome::failed("error", error.what());
  }
  stages_.engine.cancel();
  round_.abandon();
  // A second signal may have come while the first was being honoured.
  const std::optional<Outcome> last_stop = stages_.control.take_stop();
  if (stages_.control.is_urgent() && outcome.status != Outcome::Status::completed && last_stop)
    outcome = *last_stop;

  const double elapsed = steady_seconds() - started;
  metrics_.seconds += elapsed;
  metrics_.tool_calls = round_.call_count();
  Json finished = outcome.event(elapsed);
  finished.set("metrics", metrics_.to_json()).set_if_any("denied", gate_.end_run());
  stages_.output.emit(record("run.state", {{"state", outcome.status_name()}}));
  stages_.output.emit(std::move(finished));
  return outcome;
}

void Agent::announce() {
  Json started = record("run.started", {{"engine", settings_.engine.engine},
                                        {"cwd", gate_.root()},
                                        {"permission_mode", name_of(gate_.mode())},
                                        {"tools", tools_.names()},
                                        {"raider_version", version()}});
  stages_.output.emit(started.set_if_any("model", settings_.engine.model));
  stages_.output.emit(record("run.state", {{"state", "running"}}));
}

void Agent::tell_model(Json message) {
  message = settings_.keys.redacted(message.set("type", "message").set("role", "user"));
  stages_.engine.add(message);
  stages_.output.emit(std::move(message));
}

Outcome Agent::converse() {
  std::size_t next_call = 1;
  for (std::int64_t round = 0; round < options_.max_iterations; ++round) {
    if (const auto notices = stages_.supervisor.take_notices(); !notices.empty())
      tell_model(Json::object({{"content", join(notices, "\n")}, {"notification", 1}}));
    ++metrics_.iterations;
    const Turn turn = stages_.engine.complete(next_call, wants_deltas_);
    if (turn.calls.empty() && turn.answer) return Outcome::completed(*turn.answer);
    next_call += turn.calls.size();
    round_.run(turn.calls);
  }
  return Outcome::failed("max_iterations", fmt::format("no answer within --max-iterations {}",
                                                       options_.max_iterations));
}

void Agent::on_engine_event(const Json& event) {
  if (event["type"] == "model.usage") metrics_.add_usage(event);
  if (event["type"] == "notice")
    stages_.output.notice(event["text"].text());
  else
    stages_.output.emit(event);
}

}  // namespace raider
