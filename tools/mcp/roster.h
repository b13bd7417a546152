#pragma once

#include <list>

#include "server.h"

namespace raider {

/// All configured servers, in their order.
class Roster {
 public:
  Roster(LinkHost& host, Server::Emit emit) : host_(host), emit_(std::move(emit)) {}

  /// Takes the command `servers`: keeps those that are unchanged, starts and stops the rest.
  void configure(const Json& command);
  /// Starts one server again, or all for an empty name.
  void reconnect(const std::string& name);
  void stop(bool is_patient);
  /// See Server::sweep.
  bool sweep();

  std::list<Server>& servers() { return servers_; }
  /// By its own name, or the one in its tools' names. Throws an Error that lists the choices.
  Server& named(const std::string& name);
  [[nodiscard]] bool any(bool (Server::*is)() const) const;
  /// Returns the record `listed`.
  [[nodiscard]] Json listing() const;

 private:
  LinkHost& host_;
  Server::Emit emit_;
  std::list<Server> servers_;
  std::list<Server> leaving_;
};

}  // namespace raider
