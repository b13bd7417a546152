#pragma once

#include "common/json/line_writer.h"
#include "common/json/record_reader.h"
#include "common/jsonrpc/peer.h"

namespace raider {

/// JSON-RPC with one message a line, as MCP and ACP have it on stdio. A socket is given twice,
/// once as a duplicate.
class RpcChannel : public RpcPeer {
 public:
  /// `on_end` runs at the end of `in`. Requests that still wait are left to the owner.
  RpcChannel(Poller& poller, Fd in, Fd out, Handlers handlers, std::function<void()> on_end = {});

  [[nodiscard]] bool ended() const { return reader_.ended(); }
  LineWriter& writer() { return writer_; }

 private:
  LineWriter writer_;
  RecordReader reader_;
};

}  // namespace raider
