#pragma once

#include "net/connection.h"
#include "runs/dispatcher.h"

namespace raider {

/// ACP over TCP, for the Hall's own user and for holders of the token.
class AcpPort {
 public:
  AcpPort(const Workshop& shop, Dispatcher& dispatcher);

  /// Returns the `host` and `port` on which it listens.
  [[nodiscard]] Json address() const;

 private:
  std::shared_ptr<Connection> greet(Fd socket);

  const Workshop& shop_;
  Dispatcher& dispatcher_;
  Listener listener_;
};

}  // namespace raider
