#include "serve.h"

#include <csignal>

#include "common/os/signals.h"
#include "lock.h"
#include "net/acp_port.h"
#include "net/control_socket.h"
#include "runs/launch.h"
#include "timetable.h"

namespace raider {

void serve(const Layout& layout, const HallConfig& config, const Keys& keys,
           const std::function<void(Bus&)>& on_listening) {
  constexpr double last_messages_seconds = 2;
  const HallLock lock(layout);
  try_raiders(layout, config, keys);

  Poller poller;
  bool is_stopping = false;
  const bool is_under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  const SignalWatch signals(poller, {SIGINT, SIGTERM, is_under_nohup ? SIGTERM : SIGHUP},
                            [&](int) { is_stopping = true; });
  Bus bus;
  Ledger ledger(layout);
  const Workshop shop{poller, layout, config, keys, bus, ledger};
  std::vector<Ledger::Leftover> leftovers = ledger.recover();
  Dispatcher dispatcher(shop);
  Telegram telegram(shop, dispatcher, leftovers);
  Commands commands(shop, dispatcher, telegram);
  std::optional<AcpPort> acp;
  if (config.acp.port) commands.acp_address = acp.emplace(shop, dispatcher).address();
  const ControlSocket control(shop, dispatcher, commands);
  on_listening(bus);

  bus.emit("hall.started", Json::object({{"root", layout.root}}));
  if (acp) bus.emit("acp.started", commands.acp_address);
  dispatcher.recover(std::move(leftovers));
  dispatcher.advance();
  telegram.start();
  {
    const Timetable timetable(shop, dispatcher);
    poller.wait_until([&] { return is_stopping; });
  }

  bus.emit("hall.stopping");
  telegram.stop();
  dispatcher.stop();
  poller.wait_until([&] { return dispatcher.runs().empty(); });
  poller.wait_until([] { return false; }, 0);  // ACP clients hear how their prompts ended
  poller.wait_until([&] { return telegram.has_sent_all(); }, last_messages_seconds);
}

}  // namespace raider
