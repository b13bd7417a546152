#pragma once

#include <deque>

#include "common/json/coprocess.h"
#include "common/jsonrpc/channel.h"
#include "common/os/signals.h"
#include "common/raider/program.h"

namespace raider {

/// An MCP server on stdio whose tools are those of a `raider --rpc`. That raider does all the
/// deciding, one request at a time.
class McpService {
 public:
  explicit McpService(const Command& driver);

  /// Until the client's input ends and all is answered, or a signal comes, or the driver ends.
  ExitStatus run();

 private:
  struct Job {
    RpcRequest request;
    bool is_cancelled = false;
  };

  void take(const RpcRequest& request);
  void cancel(const Json& id);
  void send_next();
  void hear(const Json& event);
  void respond(const RpcRequest& request, Json result);

  Poller poller_;
  SignalWatch signals_;
  Coprocess driver_;
  RpcChannel client_;
  Poller::Watch client_gone_;
  /// The first is with the driver, once `is_awaiting_`.
  std::deque<Job> jobs_;
  bool is_awaiting_ = false;
  /// The driver's tools that we offer; empty until it has named them.
  std::optional<std::vector<Json>> tools_;
  std::optional<ExitStatus> end_;
};

}  // namespace raider
