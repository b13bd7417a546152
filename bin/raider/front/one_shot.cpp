#include "front/one_shot.h"

#include "common/clock.h"
#include "front/prompt_input.h"
#include "loop/agent.h"

namespace raider {

Exit run_one_shot(Control& control, const Options& options, const Settings& settings) {
  const double started = steady_seconds();
  Stages stages(control, options, settings);
  Toolbox tools = Toolbox::discover(settings);
  std::string prompt;
  try {
    prompt = read_prompt(control, options);
  } catch (const Outcome&) {
    if (control.signal() == 0) return stages.finish(Exit::failed);
  }
  control.catch_up();
  if (control.signal() != 0) {
    if (options.is_machine_output()) {
      stages.output.emit(record("run.state", {{"state", "interrupted"}}));
      stages.output.emit(Outcome::interrupted(control.signal()).event(steady_seconds() - started));
    }
    return stages.finish(Exit::failed);
  }
  Agent agent(stages, options, settings, std::move(tools), nullptr);
  const bool completed = agent.run(prompt).status == Outcome::Status::completed;
  return stages.finish(completed ? Exit::ok : Exit::failed);
}

}  // namespace raider
