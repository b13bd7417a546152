#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "common/json/coprocess.h"
#include "common/raider/keys.h"

namespace raider {

/// `raider --rpc`. Its events wait here until they are taken, so that none is printed over a
/// question or a shell command. What it writes to stderr comes as `stderr` {text} events.
class Driver {
 public:
  Driver(Poller& poller, const std::vector<std::string>& arguments, const Keys& keys);

  void send(const Json& command) { process_->send(command); }
  [[nodiscard]] const std::deque<Json>& events() const { return events_; }
  Json take_event();

  /// Set once it has exited, by which time all its events are here.
  [[nodiscard]] const std::optional<ExitStatus>& exit_status() const { return exit_status_; }
  /// Cancels what runs and waits for its exit, which it is made to take in the end.
  void stop();

 private:
  void read_stderr();

  Poller& poller_;
  std::deque<Json> events_;
  bool has_spoken_ = false;
  std::optional<ExitStatus> exit_status_;
  Fd stderr_;
  LineBuffer stderr_lines_;
  Poller::Watch stderr_readable_;
  std::optional<Coprocess> process_;
};

}  // namespace raider
