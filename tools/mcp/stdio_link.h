#pragma once

#include "common/jsonrpc/channel.h"
#include "common/os/child.h"
#include "common/tool/log_tail.h"
#include "entry.h"
#include "link.h"

namespace raider {

/// A server that is our child, in a session of its own. Its process group ends with it.
class StdioLink : public Link {
 public:
  /// Throws an Error if the command cannot start.
  StdioLink(LinkHost& host, const ServerEntry& entry, Handlers handlers)
      : StdioLink(host, entry, std::move(handlers), Pipe::for_writer(), Pipe::create(),
                  Pipe::create()) {}
  ~StdioLink() override;

  RpcPeer& peer() override { return channel_; }
  void close(bool is_patient) override;
  [[nodiscard]] bool is_closed() const override { return closing_ && status_; }
  [[nodiscard]] std::string log_tail() const override;

 private:
  StdioLink(LinkHost& host, const ServerEntry& entry, Handlers handlers, Pipe in, Pipe out,
            Pipe log);

  void read_log();
  void reap();
  void notice_end();

  LinkHost& host_;
  std::function<void(const RpcError&)> on_lost_;
  Child child_;
  RpcChannel channel_;
  Fd log_;
  LogTail log_tail_{4 * KiB};
  std::optional<ExitStatus> status_;
  bool closing_ = false;
  Poller::Watch logged_;
  Poller::Watch ending_;
  Poller::Watch escalation_;
};

}  // namespace raider
