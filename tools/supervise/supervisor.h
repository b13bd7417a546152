#pragma once

#include <list>

#include "common/json/record_reader.h"
#include "common/os/signals.h"
#include "standby.h"
#include "state_folder.h"
#include "tool_process.h"

namespace raider {

/// Obeys the commands on stdin. No process below it outlives it, however it ends.
class Supervisor {
 public:
  Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  /// Returns the signal that ended it, or 0.
  int run();

 private:
  void obey(const Json& command);
  void start(const Json& call);
  void resolve(const Json& command);
  void on_signal(int signal);
  void end_tools();

  Poller poller_;
  StateFolder state_;
  LineWriter out_;
  Sandbox sandbox_{state_};
  std::list<ToolProcess> tools_;
  Standby standby_;
  SignalWatch signals_;
  RecordReader in_;
  Poller::Watch reader_gone_;
  int ending_signal_ = 0;
  bool ending_ = false;
};

}  // namespace raider
