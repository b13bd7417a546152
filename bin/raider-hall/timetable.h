#pragma once

#include "runs/dispatcher.h"

namespace raider {

/// Submits the missions of the cron jobs for as long as it lives. Missed times are not made up.
class Timetable {
 public:
  Timetable(const Workshop& shop, Dispatcher& dispatcher);

 private:
  void tick();
  void fire(const CronJob& job);

  const Workshop& shop_;
  Dispatcher& dispatcher_;
  /// Holds the time at which each job is next due.
  std::vector<std::optional<std::time_t>> due_;
  Poller::Watch timer_;
};

}  // namespace raider
