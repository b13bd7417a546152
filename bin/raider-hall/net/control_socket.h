#pragma once

#include "net/commands.h"
#include "net/connection.h"

namespace raider {

/// Takes commands and gives out the bus. It tells a run from the user by the caller's ancestors,
/// which unlike a variable a run cannot shed.
class ControlSocket {
 public:
  ControlSocket(const Workshop& shop, const Dispatcher& dispatcher, Commands& commands);
  ControlSocket(const ControlSocket&) = delete;
  ControlSocket& operator=(const ControlSocket&) = delete;
  ~ControlSocket() { shop_.bus.on_event = nullptr; }

 private:
  std::shared_ptr<Connection> greet(Fd socket);

  const Workshop& shop_;
  const Dispatcher& dispatcher_;
  Commands& commands_;
  Listener listener_;
};

}  // namespace raider
