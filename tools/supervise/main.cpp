// raider-supervise: starts the tools, and ends them with all that they leave running.
#include "common/options.h"
#include "supervisor.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    const auto words = parse_or_help("raider-supervise < COMMANDS", {}, arguments);
    if (!words) return Exit::ok;
    if (!words->all.empty()) throw UsageError("unexpected word '{}'", words->all[0]);
    const int signal = Supervisor().run();
    if (signal != 0) die_of(signal);
    return Exit::ok;
  });
}
