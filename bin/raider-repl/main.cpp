// raider-repl: a conversation at the terminal, as a client of `raider --rpc`.
#include "common/raider/options.h"
#include "repl.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [&](const Arguments& arguments) {
    ReplOptions options{.keys = Keys::from_environment()};
    options.keys.wipe_environment();
    Keys::wipe_arguments(argc, argv);
    const auto words = parse_or_help(
        "raider-repl [OPTION...] [-- RAIDER_OPTION...]",
        {{"--first TEXT", "begin as if TEXT had been typed", store(options.first)},
         {"--no-color", "use no colours", turn_on(options.without_color)},
         {"--no-trace", "do not list the tool calls", turn_on(options.without_trace)}},
        arguments);
    if (!words) return Exit::ok;
    options.driver_arguments = words->all;
    return Repl(options).run();
  });
}
