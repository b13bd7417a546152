#include "net/connection.h"

#include <sys/socket.h>

#include "common/os/clock.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr std::size_t max_unread = 16 * MiB;
constexpr std::size_t max_clients = 128;
constexpr double farewell_seconds = 5;

}  // namespace

Connection::Connection(Poller& poller, Fd socket)
    : poller_(poller),
      socket_(std::move(socket)),
      writer_(poller, Fd::duplicate(socket_.get())),
      input_(poller.on_readable(socket_.get(), [this] { read(); })) {}

void Connection::send(const Json& message) {
  if (is_closed_) return;
  if (writer_.backlog() <= max_unread && writer_.error() == 0) return writer_.send(message);
  close();
  linger(0);
}

void Connection::close() {
  if (std::exchange(is_closed_, true)) return;
  input_.reset();
  linger(steady_seconds() + farewell_seconds);
}

// Never at once: our caller may be one of our own methods.
void Connection::linger(double deadline) {
  const bool is_over = writer_.backlog() == 0 || steady_seconds() > deadline;
  farewell_ = poller_.after(is_over ? 0 : 0.05, [this, is_over, deadline] {
    if (is_over)
      std::exchange(discard, nullptr)();
    else
      linger(deadline);
  });
}

void Connection::read() {
  try {
    const bool more = lines_.fill(socket_.get());
    while (!is_closed_) {
      const auto line = lines_.next();
      if (!line) break;
      on_line(*line);
    }
    if (more || is_closed_) return;
    input_ = poller_.on_hangup(socket_.get(), [this] { close(); });
    on_end();
  } catch (const SysError&) {
    close();
  } catch (const Error& error) {
    on_long_line(fmt::format("the line is {}", error.what()));
    close();
  }
}

Listener::Listener(Poller& poller, Fd socket, Greeter greet, Json (*refusal)(const std::string&))
    : poller_(poller), socket_(std::move(socket)), greet_(std::move(greet)), refusal_(refusal) {
  socket_.never_block();
  if (::listen(socket_.get(), SOMAXCONN) != 0) throw SysError("cannot listen");
  listen();
}

void Listener::listen() {
  watch_ = poller_.on_readable(socket_.get(), [this] { accept(); });
}

void Listener::accept() {
  Fd client(::accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (!client) {
    // Out of descriptors, the socket would stay readable and we would spin.
    if (errno == EMFILE || errno == ENFILE) watch_ = poller_.after(0.1, [this] { listen(); });
    return;
  }
  const auto turn_away = [this](int socket, const std::string& reason) {
    const std::string line = refusal_(reason).dump() + '\n';
    ::send(socket, line.data(), line.size(), MSG_NOSIGNAL);
  };
  if (connections_.size() >= max_clients)
    return turn_away(client.get(), fmt::format("the Hall has {} clients already", max_clients));
  try {
    const auto place = connections_.insert(connections_.end(), greet_(Fd::duplicate(client.get())));
    (*place)->discard = [this, place] { connections_.erase(place); };
  } catch (const Error& error) {
    turn_away(client.get(), error.what());
  }
}

}  // namespace raider
