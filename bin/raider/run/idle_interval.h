#pragma once

#include <functional>

#include "common/os/clock.h"
#include "common/os/poller.h"

namespace raider {

/// Lives while the run waits for the model or the person. If nothing of ours was at work in the
/// background, what changed meanwhile is not the run's to undo.
class IdleInterval {
 public:
  /// The times are in epoch seconds.
  struct Host {
    Poller& poller;
    std::function<bool()> is_recording;
    /// This tells of work that may end without a word, and so is asked at the start.
    std::function<bool(double since)> has_silent_work;
    std::function<bool(double since)> has_worked;
    std::function<void(double from, double to)> on_idle;
  };

  explicit IdleInterval(const Host& host);
  IdleInterval(const IdleInterval&) = delete;
  IdleInterval& operator=(const IdleInterval&) = delete;
  ~IdleInterval();

 private:
  const Host& host_;
  double start_ = epoch_seconds();
  bool was_busy_ = false;
  Poller::Watch first_look_;
};

}  // namespace raider
