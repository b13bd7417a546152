#pragma once

#include "common/json/line_writer.h"
#include "common/json/record_reader.h"
#include "common/os/signals.h"
#include "errands.h"

namespace raider {

/// Obeys the commands on stdin, and at their end leaves no server behind.
class McpClient {
 public:
  McpClient();
  McpClient(const McpClient&) = delete;
  McpClient& operator=(const McpClient&) = delete;
  ~McpClient();

  void obey(const Json& command);
  /// Returns the signal that ended it, or 0. With `waits`, the end of input ends it only once
  /// every command has its answer.
  int run(bool waits);

 private:
  void on_signal(int signal);
  void end_servers();

  Poller poller_;
  LineWriter out_;
  LinkHost host_;
  SignalWatch signals_;
  Roster roster_;
  Errands errands_;
  RecordReader in_;
  Poller::Watch reader_gone_;
  int ending_signal_ = 0;
  bool is_hurried_ = false;
};

}  // namespace raider
