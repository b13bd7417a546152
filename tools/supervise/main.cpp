// raider-supervise: starts the tools, and ends them with all that they leave running.
#include "common/raider/options.h"
#include "sandbox/landlock.h"
#include "sandbox/steps.h"
#include "supervisor.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    Landlock sandbox;
    std::string step;
    bool is_checking = false;
    bool is_confining = false;
    const auto words = parse_or_help(
        "raider-supervise < COMMANDS\n       raider-supervise --sandbox [OPTION]... -- PROGRAM...",
        {{"--sandbox", "run PROGRAM without writes or network", turn_on(is_confining)},
         {"--try-sandbox", "the same, but unconfined where the kernel cannot",
          turn_on(sandbox.is_optional)},
         {"--writable DIR", "let it write there", append(sandbox.writable)},
         {"--shared DIR", "let it write there, but make no links", append(sandbox.shared)},
         {"--check-bubblewrap", "fail, and say why, where bubblewrap cannot be used",
          turn_on(is_checking)},
         {"--step NAME", "for its own use, on the way into bubblewrap", store(step)}},
        arguments);
    if (!words) return Exit::ok;
    if (!step.empty()) return static_cast<Exit>(run_sandbox_step(step, words->all));
    if (is_checking) {
      const TempDirectory folder("raider-sandbox");
      const Namespaces trial(folder.path(), {});
      return Exit::ok;
    }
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
