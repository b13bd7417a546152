#include "net/acp_port.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/acp/agent.h"
#include "net/acp_runner.h"
#include "net/peer.h"

namespace raider {
namespace {

constexpr double token_patience_seconds = 10;

void switch_on(int socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket, level, option, &on, sizeof on);
}

Fd bind_to(const AcpEntry& acp) {
  const addrinfo hints{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (::getaddrinfo(acp.host.c_str(), std::to_string(*acp.port).c_str(), &hints, &found) != 0)
    throw ConfigError("cannot listen on '{}'", acp.host);
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner(found, ::freeaddrinfo);
  Fd socket(::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  switch_on(socket.get(), SOL_SOCKET, SO_REUSEADDR);
  if (!socket || ::bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0)
    throw SysError("cannot listen on port {} of {}", *acp.port, acp.host);
  return socket;
}

Json refusal(const std::string& reason) {
  return Json::object(
      {{"jsonrpc", "2.0"},
       {"id", nullptr},
       {"error", Json::object({{"code", RpcError::invalid_request}, {"message", reason}})}});
}

/// Takes the same time wherever they differ.
bool is_same_secret(const std::string& given, const std::string& secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

class AcpConnection : public Connection {
 public:
  AcpConnection(Poller& poller, Fd socket, AcpHost host)
      : Connection(poller, std::move(socket)),
        peer_([this](const Json& message) { send(message); },
              {.on_request = [this](const RpcRequest& request) { agent_.on_request(request); },
               .on_notification = [this](const RpcRequest& told) { agent_.on_notification(told); },
               .on_garbage = [this](const std::string& problem) { turn_away(problem); }}),
        agent_(poller, peer_, std::move(host)),
        deadline_(poller.after(token_patience_seconds, [this] {
          if (agent_.needs_token()) turn_away("no token came in time");
        })) {}

 private:
  // Skipping a bad line would let a web page post a request behind its HTTP head.
  void on_line(std::string_view line) override {
    const Json message = Json::try_parse(line);
    if (message["jsonrpc"] != "2.0") return turn_away("the line is not JSON-RPC 2.0");
    peer_.receive(message);
    if (agent_.needs_token() && message["method"] != "initialize") close();
  }

  void on_long_line(const std::string& problem) override { turn_away(problem); }

  void turn_away(const std::string& reason) {
    send(refusal(reason));
    close();
  }

  RpcPeer peer_;
  AcpAgent agent_;
  Poller::Watch deadline_;
};

}  // namespace

AcpPort::AcpPort(const Workshop& shop, Dispatcher& dispatcher)
    : shop_(shop),
      dispatcher_(dispatcher),
      listener_(
          shop.poller, bind_to(shop.config.acp),
          [this](Fd socket) { return greet(std::move(socket)); }, refusal) {}

Json AcpPort::address() const {
  sockaddr_in6 bound{};  // the port is in the same place for both families
  socklen_t size = sizeof bound;
  ::getsockname(listener_.socket(), reinterpret_cast<sockaddr*>(&bound), &size);
  return Json::object({{"host", shop_.config.acp.host}, {"port", ntohs(bound.sin6_port)}});
}

std::shared_ptr<Connection> AcpPort::greet(Fd socket) {
  AcpHost host{
      .open =
          [this](const AcpOpening& opening) { return open_in_hall(shop_, dispatcher_, opening); },
      .root = shop_.layout.root,
      .answer_seconds = shop_.config.permission_timeout};
  const auto peer = local_peer_of(socket.get());
  if (peer && is_held_below_us(*peer))
    throw Error("a run of this Hall cannot be its ACP client");  // it would approve its own calls
  if (!peer || peer->owner != ::geteuid()) {
    const std::string& token = shop_.config.acp.token.value;
    if (token.empty()) throw Error("only the user who started this Hall may connect");
    host.accepts_token = [&token](const std::string& given) {
      return is_same_secret(given, token);
    };
  }
  switch_on(socket.get(), IPPROTO_TCP, TCP_NODELAY);
  switch_on(socket.get(), SOL_SOCKET, SO_KEEPALIVE);
  return std::make_shared<AcpConnection>(shop_.poller, std::move(socket), std::move(host));
}

}  // namespace raider
