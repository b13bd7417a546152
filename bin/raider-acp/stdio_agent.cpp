#include "stdio_agent.h"

#include <unistd.h>

#include <csignal>

#include "common/acp/agent.h"
#include "common/jsonrpc/channel.h"
#include "common/os/signals.h"
#include "common/raider/front_end.h"
#include "drivers.h"

namespace raider {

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

}  // namespace raider
