// raider-supervise: starts the tools, and ends them with all that they leave running.
#include "common/raider/options.h"
#include "sandbox.h"
#include "supervisor.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    Sandbox sandbox;
    bool is_confining = false;
    const auto words = parse_or_help(
        "raider-supervise < COMMANDS\n       raider-supervise --sandbox [OPTION]... -- PROGRAM...",
        {{"--sandbox", "run PROGRAM without writes or network", turn_on(is_confining)},
         {"--try-sandbox", "the same, but unconfined where the kernel cannot",
          turn_on(sandbox.is_optional)},
         {"--writable DIR", "let it write there", append(sandbox.writable)},
         {"--shared DIR", "let it write there, but make no links", append(sandbox.shared)}},
        arguments);
    if (!words) return Exit::ok;
    if (is_confining || sandbox.is_optional) {
      if (words->all.empty()) throw UsageError("no program to run in the sandbox");
      sandbox.is_optional = !is_confining;
      sandbox.enter();
      exec(words->all);
    }
    if (!sandbox.writable.empty() || !sandbox.shared.empty())
      throw UsageError("'--writable' and '--shared' need '--sandbox'");
    if (!words->all.empty()) throw UsageError("unexpected word '{}'", words->all[0]);
    const int signal = Supervisor().run();
    if (signal != 0) die_of(signal);
    return Exit::ok;
  });
}
