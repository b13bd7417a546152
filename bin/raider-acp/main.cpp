// raider-acp: an editor's agent on stdio, and a client for the Hall's ACP port.
#include <unistd.h>

#include <csignal>

#include "client.h"
#include "common/acp/agent.h"
#include "common/jsonrpc/channel.h"
#include "common/os/environment.h"
#include "common/os/signals.h"
#include "common/raider/front_end.h"
#include "common/raider/options.h"
#include "common/text/text.h"
#include "drivers.h"

using namespace raider;

namespace {

constexpr std::string_view synopsis = R"(raider acp [RAIDER_OPTION...]    the agent, on stdio
       raider acp ping HOST:PORT
       raider acp prompt HOST:PORT [OPTION...] TEXT...
       raider acp connect HOST:PORT [OPTION...])";

/// Serves one client until its input ends. Each session is a `raider --rpc` with these options.
Exit serve_on_stdio(const Arguments& raider_options) {
  constexpr double patience_seconds = 5;
  Poller poller;
  Drivers drivers(poller, raider_options, withdraw_keys(stored_aliases()));
  int signal = 0;
  const SignalWatch signals(poller, {SIGINT, SIGTERM, SIGHUP}, [&](int got) { signal = got; });

  std::optional<AcpAgent> agent;
  RpcChannel channel(poller, Fd::duplicate(STDIN_FILENO), Fd::duplicate(STDOUT_FILENO),
                     {.on_request =
                          [&](const RpcRequest& request) {
                            if (agent) agent->on_request(request);
                          },
                      .on_notification =
                          [&](const RpcRequest& notification) {
                            if (agent) agent->on_notification(notification);
                          }});
  agent.emplace(poller, channel,
                AcpHost{.open = [&](const AcpOpening& opening) { return drivers.open(opening); }});
  const LineWriter& writer = channel.writer();
  poller.wait_until([&] {
    return channel.ended() || writer.error() != 0 || !writer.problem().empty() || signal != 0;
  });
  const std::string problem = writer.problem();

  agent.reset();
  poller.wait_until([&] { return drivers.have_exited() && writer.backlog() == 0; },
                    patience_seconds);
  if (signal != 0) die_of(signal);
  if (!problem.empty()) throw Error("cannot write to standard output: {}", problem);
  return Exit::ok;
}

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
