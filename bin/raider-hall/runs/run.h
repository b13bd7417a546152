#pragma once

#include "bus.h"
#include "common/json/coprocess.h"
#include "common/os/error.h"
#include "config.h"
#include "runs/ledger.h"

namespace raider {

/// What all parts of a running Hall work with.
struct Workshop {
  Poller& poller;
  const Layout& layout;
  const HallConfig& config;
  const Keys& keys;
  Bus& bus;
  Ledger& ledger;
};

struct RunResult {
  std::string status;
  std::string response;
  std::string error;
  ExitStatus exit;
};

/// One mission at work: a `raider --rpc`, and the raider-encode that writes its events file.
class Run {
 public:
  /// Throws an Error if it cannot start. `on_end` may destroy it.
  Run(const Workshop& shop, Mission mission, std::function<void(const RunResult&)> on_end);

  void send(const Json& command) { driver_->send(command); }
  /// Asks it to stop, and then insists with TERM and KILL.
  void cancel();
  /// TERM, and soon KILL.
  void terminate();
  /// Its binding has been reset, and must not come back to this run's session.
  void unbind() { binds_ = false; }

  [[nodiscard]] pid_t pid() const { return driver_->pid(); }
  [[nodiscard]] Json summary() const;

  const Mission mission;

 private:
  void launch();
  void on_event(const Json& event);
  void on_ready();
  void on_session(const std::string& session);
  void on_exit(ExitStatus status);
  bool tries_again(ExitStatus status);
  void finish(ExitStatus status);
  void term_then_kill(double seconds);
  void log_garbage(std::string_view problem) const;
  [[nodiscard]] std::string explain_exit(ExitStatus status) const;

  const Workshop& shop_;
  std::function<void(const RunResult&)> on_end_;
  std::string session_;
  bool binds_;
  const double started_;
  Fd log_;
  /// Where the present attempt's messages start in the log.
  off_t log_start_ = 0;
  bool is_ready_ = false;
  /// The status that it gets unless it tells its own; empty if nobody has stopped it.
  std::string stopped_as_;
  RunResult result_;
  std::optional<Child> encoder_;
  int encoder_exit_ = -1;
  std::optional<LineWriter> events_;
  std::unique_ptr<Coprocess> driver_;
  Poller::Watch escalation_;
  Poller::Watch next_step_;
};

}  // namespace raider
