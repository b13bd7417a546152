#pragma once

#include <functional>
#include <string>

#include "common/json/coprocess.h"
#include "core/event_loop.h"

namespace raider {

/// A Coprocess that the run cannot do without: if it dies or prints garbage, the run fails with a
/// message that names it.
class Stage {
 public:
  Stage(EventLoop& event_loop, const Command& command, const std::string& failure_reason,
        std::function<void(Json)> on_record, const std::string& name = "");

  void send(const Json& record) { process_.send(record); }
  /// Several whole lines in one write.
  void send_lines(std::string_view lines) { process_.input().write(lines); }
  /// Closes its input, which asks it to end.
  void dismiss();
  /// Dismisses one that will not hear of it.
  void abandon();
  /// Dismisses it and gives it time to tidy up.
  void await_exit();
  /// Whether it can no longer be expected to answer.
  [[nodiscard]] bool is_lost() const { return garbled_ || process_.exited(); }
  [[nodiscard]] pid_t pid() const { return process_.pid(); }
  [[nodiscard]] bool exited() const { return process_.exited(); }

 private:
  Poller& poller_;
  bool dismissed_ = false;
  bool garbled_ = false;
  Coprocess process_;
};

}  // namespace raider
