#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "config/settings.h"
#include "stages/stage.h"

namespace raider {

/// --tool-runner: a raider-supervise on the other side of a command such as `ssh HOST`.
class Runner {
 public:
  /// Returns once the other side has answered. Throws UsageError if the root is not there, and a
  /// failed Outcome if nobody is.
  Runner(EventLoop& event_loop, const Options& options, const Settings& settings,
         std::function<void(const Json&)> on_record);

  [[nodiscard]] const std::string& command() const { return command_; }
  /// Real paths over there.
  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] const std::string& home() const { return home_; }

  /// Sends it and gives nothing; or gives what our own supervisor must get instead, since a call
  /// that needs a key stays here.
  std::optional<Json> forward(Json record);
  Stage& stage() { return *stage_; }

 private:
  [[nodiscard]] Json call_for_there(Json call) const;
  void on_record(const Json& record);
  void schedule_heartbeat();
  void send_heartbeat();

  EventLoop& event_loop_;
  const Settings& settings_;
  std::function<void(const Json&)> on_record_;
  std::optional<Stage> stage_;
  std::string command_;
  std::string name_;
  std::string root_;
  std::string home_;
  Json greeting_;
  std::set<std::string> kept_calls_;
  double patience_seconds_;
  int missed_heartbeats_ = 0;
  Poller::Watch heartbeat_;
};

}  // namespace raider
