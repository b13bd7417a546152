#include "front/dispatch.h"

#include "common/capture.h"
#include "common/install.h"
#include "front/one_shot.h"
#include "front/rpc.h"
#include "front/tool_command.h"
#include "stages/stages.h"

namespace raider {
namespace {

using Front = Exit (*)(Control&, const Options&, const Settings&);

void print_version() {
  const Captured engine = capture({.argv = {find_program("raider-engine"), "--version"}});
  if (!engine.ok()) throw Error("raider-engine {}", engine.problem());
  print(fmt::format("raider {} ({})\n", version(), one_line(engine.out, 200)));
}

/// Words are a subcommand only if all of them fit its grammar, and none stands behind "--".
Front front_for(const Options& options) {
  const std::vector<std::string>& words = options.words.all;
  const bool may_be_command = !words.empty() && options.words.before_dashes == words.size();
  if (may_be_command && words[0] == "tool" && words.size() <= 2) return run_tool_command;
  return options.rpc ? run_rpc : run_one_shot;
}

Exit run_front(Control& control, const Options& options) {
  const Reaper reaper;
  try {
    return front_for(options)(control, options, Settings::load(options, Keys::from_environment()));
  } catch (const Outcome& stop) {
    if (control.signal() == 0) warn(stop.text);
    return Exit::failed;
  }
}

}  // namespace

Exit dispatch(const Arguments& arguments) {
  const Options options = parse_command_line(arguments);
  if (options.help) {
    print(help_text());
    return Exit::ok;
  }
  if (options.version) {
    print_version();
    return Exit::ok;
  }
  Control control;
  const Exit exit = run_front(control, options);
  if (control.signal() != 0) die_of(control.signal());
  return exit;
}

}  // namespace raider
