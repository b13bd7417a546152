#include "net/control_socket.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "common/raider/hall_socket.h"
#include "net/peer.h"

namespace raider {
namespace {

Json failure(const std::string& error) { return Json::object({{"error", error}}); }

/// Linux gives the file the socket's own mode, so it is private from its first moment.
int bind_privately(int socket, const sockaddr* address, socklen_t size) {
  return ::fchmod(socket, 0600) != 0 ? -1 : ::bind(socket, address, size);
}

class ControlConnection : public Connection,
                          public std::enable_shared_from_this<ControlConnection> {
 public:
  ControlConnection(Poller& poller, Fd socket, Commands& commands, std::optional<Mission> caller)
      : Connection(poller, std::move(socket)), commands_(commands), caller_(std::move(caller)) {}

  void offer(const Json& event) {
    if (filter_ && event["type"].text().starts_with(*filter_)) send(event);
  }

 private:
  void on_line(std::string_view line) override {
    ++unanswered_;
    try {
      const Json message = parse_record(line);
      if (message["type"] == "subscribe") return subscribe(message["payload"]["filter"].text());
      if (message["type"] != "command") throw Error("'type' must be 'command' or 'subscribe'");
      commands_.carry_out(message["payload"], caller_ ? &*caller_ : nullptr,
                          [alive = weak_from_this()](const Json& reply) {
                            if (const auto self = alive.lock()) self->answer(reply);
                          });
    } catch (const Error& error) {
      answer(failure(error.what()));
    }
  }

  void on_long_line(const std::string& problem) override { send(failure(problem)); }

  void on_end() override {
    has_ended_ = true;
    if (unanswered_ == 0 && !filter_) close();
  }

  void subscribe(const std::string& filter) {
    if (caller_) throw Error("a run may not subscribe");
    filter_ = filter;
    --unanswered_;
  }

  void answer(const Json& reply) {
    send(reply);
    --unanswered_;
    if (has_ended_) on_end();
  }

  Commands& commands_;
  const std::optional<Mission> caller_;
  std::optional<std::string> filter_;
  int unanswered_ = 0;
  bool has_ended_ = false;
};

}  // namespace

ControlSocket::ControlSocket(const Workshop& shop, const Dispatcher& dispatcher, Commands& commands)
    : shop_(shop),
      dispatcher_(dispatcher),
      commands_(commands),
      listener_(
          shop.poller, unix_socket(shop.layout.socket(), bind_privately),
          [this](Fd socket) { return greet(std::move(socket)); }, failure) {
  shop.bus.on_event = [this](const Json& event) {
    for (const auto& connection : listener_.connections())
      static_cast<ControlConnection&>(*connection).offer(event);
  };
}

std::shared_ptr<Connection> ControlSocket::greet(Fd socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 ||
      peer.uid != ::geteuid())
    throw Error("only the user who started this Hall may connect");
  const std::vector<pid_t> lineage = lineage_of(peer.pid);
  std::optional<Mission> caller;
  for (const Run& run : dispatcher_.runs())
    if (std::ranges::count(lineage, run.pid()) != 0) caller = run.mission;
  if (lineage.empty() || (!caller && lineage.back() == ::getpid()))
    throw Error("the process that connected, or its run, has ended");
  return std::make_shared<ControlConnection>(shop_.poller, std::move(socket), commands_,
                                             std::move(caller));
}

}  // namespace raider
