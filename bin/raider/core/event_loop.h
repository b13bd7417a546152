#pragma once

#include <functional>
#include <optional>

#include "common/os/poller.h"
#include "common/os/signals.h"
#include "core/outcome.h"

namespace raider {

/// Lets the loop read as plain sequential code. It blocks only in `wait`, and whatever must end
/// the run meanwhile (a signal, a cancel, a stage's death) is thrown from there as an Outcome.
class EventLoop {
 public:
  EventLoop();

  Poller& poller() { return poller_; }

  void wait(const std::function<bool()>& done);
  /// Returns after `seconds` at the latest.
  void wait(const std::function<bool()>& done, double seconds);
  /// Takes note of what has happened since the last wait, without waiting.
  void catch_up();
  /// Catches up and tells whether a signal has come, which may be why something failed.
  bool has_signal();
  /// Throws if the run has been stopped.
  void check() const;
  /// For tidying up after a stop: never throws, and gives up when the time is over or at a signal
  /// that does not wait.
  void wait_briefly(const std::function<bool()>& done, double seconds);

  /// Ends the current run. The first cause counts.
  void stop(Outcome outcome);
  /// Ends the run and then the process: a stage is lost.
  void fail(const std::string& reason, const std::string& error);
  /// Ends the run, and then the process by SIGPIPE.
  void lose_reader();
  /// Ends the run and the process at once, as a hangup does: nobody is left to wait for.
  void lose_caller();
  /// Once the stop is honoured, so that what comes next can wait again.
  void forget_stop() { stop_.reset(); }

  /// Whether the process ends with this run.
  [[nodiscard]] bool is_leaving() const { return signal_ != 0 || !failure_.empty(); }
  [[nodiscard]] bool is_urgent() const { return urgent_; }
  /// What the process must die of, else 0.
  [[nodiscard]] int signal() const { return signal_; }
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  void on_signal(int signal);

  Poller poller_;
  std::optional<SignalWatch> signals_;
  std::optional<Outcome> stop_;
  std::string failure_;
  int signal_ = 0;
  bool urgent_ = false;
};

}  // namespace raider
