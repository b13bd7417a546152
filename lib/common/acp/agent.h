#pragma once

#include <map>
#include <set>

#include "common/acp/session.h"

namespace raider {

/// The agent's side of the Agent Client Protocol, version 1, for one client. No other client can
/// reach its sessions or answer its questions.
class AcpAgent {
 public:
  /// `peer` must outlive it.
  AcpAgent(Poller& poller, RpcPeer& peer, AcpHost host)
      : poller_(poller), peer_(peer), host_(std::move(host)) {}

  void on_request(const RpcRequest& request);
  void on_notification(const RpcRequest& notification);

  [[nodiscard]] bool needs_token() const { return host_.accepts_token != nullptr; }

 private:
  [[nodiscard]] Json capabilities() const;
  void authenticate(const RpcRequest& request);
  void open(const RpcRequest& request, const std::string& id);
  [[nodiscard]] Json list(const Json& params) const;
  AcpSession& session_of(const RpcRequest& request);

  Poller& poller_;
  RpcPeer& peer_;
  AcpHost host_;
  Json client_capabilities_;
  /// The folders in which the client has opened sessions.
  std::set<std::string> roots_;
  std::map<std::string, AcpSession> sessions_;
};

}  // namespace raider
