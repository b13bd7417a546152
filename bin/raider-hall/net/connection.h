#pragma once

#include <list>

#include "common/json/jsonl.h"
#include "common/json/line_writer.h"

namespace raider {

inline constexpr std::size_t max_request_size = MiB;

/// A client that sends lines. Nothing waits for it, and one that falls far behind is dropped.
class Connection {
 public:
  Connection(Poller& poller, Fd socket);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  void send(const Json& message);
  /// Reads and sends no more, and hangs up once the client has what was sent, or has had its time.
  void close();
  [[nodiscard]] bool is_closed() const { return is_closed_; }

  /// Set by its Listener; destroys it.
  std::function<void()> discard;

 protected:
  virtual void on_line(std::string_view line) = 0;
  virtual void on_long_line(const std::string& problem) = 0;
  /// The client will send no more, but may still listen.
  virtual void on_end() { close(); }

  Poller& poller_;

 private:
  void read();
  void linger(double deadline);

  Fd socket_;
  LineBuffer lines_{max_request_size};
  LineWriter writer_;
  bool is_closed_ = false;
  Poller::Watch input_;
  Poller::Watch farewell_;
};

/// Accepts clients up to a limit, and owns their connections.
class Listener {
 public:
  using Greeter = std::function<std::shared_ptr<Connection>(Fd socket)>;

  /// `socket` is bound. A client beyond the limit, or one that `greet` throws an Error for, gets
  /// `refusal` of the reason.
  Listener(Poller& poller, Fd socket, Greeter greet, Json (*refusal)(const std::string&));

  [[nodiscard]] int socket() const { return socket_.get(); }
  [[nodiscard]] const std::list<std::shared_ptr<Connection>>& connections() const {
    return connections_;
  }

 private:
  void listen();
  void accept();

  Poller& poller_;
  Fd socket_;
  Greeter greet_;
  Json (*refusal_)(const std::string&);
  std::list<std::shared_ptr<Connection>> connections_;
  Poller::Watch watch_;
};

}  // namespace raider
