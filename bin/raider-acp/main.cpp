// raider-acp: an editor's agent on stdio, and a client for the Hall's ACP port.
#include "client.h"
#include "common/os/environment.h"
#include "common/raider/front_end.h"
#include "common/raider/options.h"
#include "common/text/text.h"
#include "stdio_agent.h"

using namespace raider;

namespace {

constexpr std::string_view synopsis = R"(raider acp [RAIDER_OPTION...]    the agent, on stdio
       raider acp ping HOST:PORT
       raider acp prompt HOST:PORT [OPTION...] TEXT...
       raider acp connect HOST:PORT [OPTION...])";

Exit run_client(const Arguments& arguments) {
  ClientOptions options{.token = get_env("RAIDER_HALL_ACP_TOKEN").value_or("")};
  Keys keys = withdraw_keys();
  keys.add_secret(options.token);
  keys.wipe_environment();
  const auto words = parse_or_help(
      synopsis,
      {{"--raider NAME", "who works; default: the Hall's first", store(options.raider)},
       {"--answer ask|allow|reject", "permission requests; default: ask on a terminal, else reject",
        store(options.answer)},
       {"--json", "also copy the updates to stderr", turn_on(options.copies_updates)}},
      arguments[0] == "help" ? Arguments{"--help"} : arguments);
  if (!words) return Exit::ok;
  if (!is_among(options.answer, {"", "ask", "allow", "reject"}))
    throw UsageError("--answer takes 'ask', 'allow' or 'reject', not '{}'", options.answer);
  const Arguments& all = words->all;
  if (all.size() == 2 && all[0] == "ping") return Client(all[1], options).ping();
  if (all.size() == 2 && all[0] == "connect") return Client(all[1], options).converse();
  if (all.size() > 2 && all[0] == "prompt")
    return Client(all[1], options).prompt(join({all.begin() + 2, all.end()}, " "));
  throw UsageError("usage: {}", synopsis);
}

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    if (arguments.empty()) return serve_on_stdio({});
    if (arguments[0] == "--") return serve_on_stdio({arguments.begin() + 1, arguments.end()});
    return run_client(arguments);
  });
}
