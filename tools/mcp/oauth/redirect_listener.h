#pragma once

#include <functional>
#include <list>
#include <string>

#include "common/os/fd.h"
#include "common/os/poller.h"

namespace raider {

/// The port on loopback to which the browser comes back at the end of a login.
class RedirectListener {
 public:
  /// Gets the path and query of a request, and returns whether that is the awaited one.
  using Handler = std::function<bool(const std::string& target)>;

  /// Port 0 is any free one. Throws an Error if the port is taken.
  RedirectListener(Poller& poller, int port, Handler on_request);
  RedirectListener(const RedirectListener&) = delete;
  RedirectListener& operator=(const RedirectListener&) = delete;
  ~RedirectListener() = default;

  [[nodiscard]] int port() const;

 private:
  struct Connection {
    Fd socket;
    std::string head;
    Poller::Watch readable;
  };

  void accept();
  void read(Connection& connection);

  Poller& poller_;
  Handler on_request_;
  Fd socket_;
  Poller::Watch readable_;
  /// A browser opens connections that it never uses, so there may be several.
  std::list<Connection> connections_;
};

}  // namespace raider
