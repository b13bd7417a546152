#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/http/client.h"
#include "common/jsonrpc/peer.h"

namespace raider {

/// The codes of the errors that arise on our side of a link.
struct LinkFault {
  static constexpr int broken = 1 << 30;
  static constexpr int timed_out = broken + 1;
  /// The server has forgotten us, and so has not acted on the request.
  static constexpr int expired = broken + 2;
  static constexpr int needs_login = broken + 3;
};

/// What all links share. It outlives them.
struct LinkHost {
  explicit LinkHost(Poller& poller) : poller(poller) {}
  HttpClient& http() { return client ? *client : client.emplace(poller); }

  Poller& poller;
  std::optional<HttpClient> client;
  /// What waits for each of our children once it has ended.
  std::map<pid_t, std::function<void()>> reapers;
};

/// Carries the messages of one session. A handler must not destroy its link.
class Link {
 public:
  struct Handlers {
    RpcPeer::Handlers peer;
    /// The server is gone. Requests that still wait are left to the owner.
    std::function<void(const RpcError&)> on_lost;
  };

  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  virtual RpcPeer& peer() = 0;
  /// Starts to end the session. Without patience a server gets no time to leave by itself.
  virtual void close(bool is_patient) = 0;
  [[nodiscard]] virtual bool is_closed() const = 0;

  /// The end of what the server has logged.
  [[nodiscard]] virtual std::string log_tail() const { return ""; }
  /// The revision of all messages from now on; empty for `initialize`.
  virtual void speak(const std::string& /*revision*/) {}
  /// Opens a way for what the server sends unasked, where there is none by nature.
  virtual void listen() {}
  /// Shows the link a tool before it is called. Throws an Error if it cannot carry such calls.
  virtual void admit_tool(const std::string& /*name*/, const Json& /*schema*/) {}
};

}  // namespace raider
