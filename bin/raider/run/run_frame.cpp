#include "run/run_frame.h"

#include "common/os/clock.h"
#include "stages/resumed_session.h"

namespace raider {
namespace {

void announce(Conversation& c, const std::string& model) {
  Json started = record("run.started", {{"engine", c.settings.engine.engine},
                                        {"cwd", c.gate.root()},
                                        {"permission_mode", name_of(c.gate.mode())},
                                        {"raider_version", version()}});
  started.merge(facts_for_resume(c.options, c.settings));
  if (model != c.settings.engine.model)
    started.set_if_any("session_model", c.settings.engine.model);
  if (!c.stages.mcp.is_stale()) {
    c.refresh_prompt_and_tools();
    started.set("tools", c.tools.names());
  }
  c.stages.output.emit(started.set_if_any("model", model));
  c.stages.output.emit(record("run.state", {{"state", "running"}}));
}

Outcome attempt(const Conversation& c, const std::function<Outcome()>& body) {
  // A subagent has the hooks and the engine of its caller, which has passed this check.
  if (!c.agent_spec && !c.settings.trust_needed.empty())
    return Outcome::failed("run_setup", c.settings.trust_needed);
  try {
    return body();
  } catch (const Outcome& stop) {
    return stop;
  } catch (const Error& error) {
    return Outcome::failed("error", error.what());
  }
}

}  // namespace

Outcome in_run(Conversation& c, ToolRound& round, const std::string& model, Ending ending,
               const std::function<Outcome()>& body) {
  EventLoop& event_loop = c.stages.event_loop;
  const double started = steady_seconds();
  ++c.metrics.raids;
  announce(c, model);
  Outcome outcome;
  c.budget.during([&] {
    outcome = attempt(c, body);
    if (outcome.is_completed()) outcome = c.budget.breach().value_or(outcome);
  });

  c.stages.engine.cancel();
  round.abandon();
  event_loop.forget_stop();
  if (ending == Ending::work_ends)
    c.stop_work("other");
  else if (ending == Ending::conversation_ends || event_loop.is_leaving())
    c.end("other");
  c.checkpoints.end_run();
  // A second signal may have come while the first was being honoured.
  if (event_loop.is_urgent() && !outcome.is_completed())
    outcome = Outcome::interrupted(event_loop.signal());
  event_loop.forget_stop();

  Json denied = c.gate.end_run();
  c.agents.pass_on_rights();
  for (Json& refusal : c.agents.take_denied()) denied.push(std::move(refusal));
  if (c.options.fail_on_denied && !denied.empty() && outcome.is_completed())
    outcome = Outcome::failed("permission_denied", fmt::format("a call of {} was refused",
                                                               denied.item(0)["tool"].text()));
  const double elapsed = steady_seconds() - started;
  c.metrics.seconds += elapsed;
  Json finished = outcome.event(elapsed);
  finished.set("metrics", c.metrics.to_json()).set_if_any("denied", denied);
  finished.set_if_any("context", c.stages.engine.context());
  c.stages.output.emit(record("run.state", {{"state", outcome.status_name()}}));
  c.stages.output.emit(std::move(finished));
  if (c.options.rpc && ending == Ending::conversation_goes_on && !event_loop.is_leaving())
    c.lifecycle.note_idle();
  return outcome;
}

}  // namespace raider
