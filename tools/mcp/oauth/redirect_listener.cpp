#include "oauth/redirect_listener.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_connections = 16;
constexpr std::size_t max_head_size = 64 * KiB;

std::string page(std::string_view status, std::string_view text) {
  return fmt::format(
      "HTTP/1.1 {}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nCache-Control: no-store\r\n"
      "Connection: close\r\n\r\n{}",
      status, text.size(), text);
}

}  // namespace

RedirectListener::RedirectListener(Poller& poller, int port, Handler on_request)
    : poller_(poller),
      on_request_(std::move(on_request)),
      socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  const int yes = 1;
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(port)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (::bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(socket_.get(), max_connections) != 0)
    throw SysError("cannot listen on port {}", port);
  readable_ = poller.on_readable(socket_.get(), [this] { accept(); });
}

int RedirectListener::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  ::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

void RedirectListener::accept() {
  Fd socket(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket) return;
  if (connections_.size() == max_connections) connections_.pop_front();
  Connection& connection = connections_.emplace_back();
  connection.socket = std::move(socket);
  connection.readable =
      poller_.on_readable(connection.socket.get(), [this, &connection] { read(connection); });
}

void RedirectListener::read(Connection& connection) {
  std::array<char, 4 * KiB> bytes{};
  const ssize_t count = ::recv(connection.socket.get(), bytes.data(), bytes.size(), 0);
  if (count > 0) connection.head.append(bytes.data(), static_cast<std::size_t>(count));
  if (contains(connection.head, "\r\n\r\n")) {
    const std::vector<std::string> words = split(connection.head, ' ');
    const std::string reply =
        words.size() > 1 && words[0] == "GET" && on_request_(words[1])
            ? page("200 OK", "raider has the answer. You can close this page.\n")
            : page("404 Not Found", "This is not the login that raider waits for.\n");
    ::send(connection.socket.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
  } else if (count > 0 && connection.head.size() < max_head_size) {
    return;
  }
  connections_.remove_if([&](const Connection& other) { return &other == &connection; });
}

}  // namespace raider
