#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/os/child.h"
#include "common/os/late_output.h"
#include "common/os/signals.h"
#include "common/tool/tool.h"

namespace raider {

inline constexpr double kill_grace_seconds = 2;
/// Less than raider-supervise gives a cancelled tool.
inline constexpr double interrupt_grace_seconds = 0.5;

/// The call's `command`. Throws unless it may start, also for the load guard.
std::string command_of(const ToolCall& call);

/// One `bash -c` and all that it starts. A process has at most one, since it takes over the
/// signals and adopts orphans.
class Shell {
 public:
  /// Stderr goes with stdout, unless there is a descriptor for `errors`.
  Shell(Poller& poller, const std::string& command, const std::string& directory,
        std::function<void(std::string_view)> on_output, std::optional<int> errors = {})
      : Shell(poller, command, directory, std::move(on_output), errors, Pipe::create()) {}

  /// Set once the shell has exited and what it printed was handed over.
  [[nodiscard]] const std::optional<ExitStatus>& status() const { return status_; }
  /// We got INT, TERM or HUP, or nobody reads our output any more.
  [[nodiscard]] bool interrupted() const { return interrupted_; }
  /// A process that the shell left behind can still print.
  [[nodiscard]] bool output_is_open() const { return static_cast<bool>(output_); }

  /// TERM to all that the command started, KILL after the grace period.
  void stop(double grace_seconds);

 private:
  Shell(Poller& poller, const std::string& command, const std::string& directory,
        std::function<void(std::string_view)> on_output, std::optional<int> errors, Pipe pipe);

  void on_signal(int signal);
  std::size_t read();
  void drain();

  Poller& poller_;
  std::function<void(std::string_view)> on_output_;
  SignalWatch signals_;
  Child child_;
  Fd output_;
  Poller::Watch readable_;
  Poller::Watch reader_gone_;
  /// Set once the shell has exited.
  std::optional<LateOutput> late_output_;
  std::optional<ExitStatus> status_;
  bool interrupted_ = false;
};

}  // namespace raider
