#include "timetable.h"

#include <algorithm>

#include "common/os/clock.h"

namespace raider {
namespace {

/// Timers do not see the clock being set, or the machine sleeping.
constexpr double longest_sleep = 30;
/// Later than this, a time counts as missed.
constexpr double tolerance = 60;

}  // namespace

Timetable::Timetable(const Workshop& shop, Dispatcher& dispatcher)
    : shop_(shop), dispatcher_(dispatcher) {
  for (const CronJob& job : shop.config.cron)
    due_.push_back(job.schedule.next_after(static_cast<std::time_t>(epoch_seconds())));
  if (!due_.empty()) tick();
}

void Timetable::tick() {
  const double now = epoch_seconds();
  double wake = now + longest_sleep;
  for (std::size_t i = 0; i < due_.size(); ++i) {
    const CronJob& job = shop_.config.cron[i];
    if (due_[i] && static_cast<double>(*due_[i]) <= now) {
      if (now - static_cast<double>(*due_[i]) < tolerance) fire(job);
      due_[i] = job.schedule.next_after(static_cast<std::time_t>(now));
    }
    if (due_[i]) wake = std::min(wake, static_cast<double>(*due_[i]));
  }
  timer_ = shop_.poller.after(wake - epoch_seconds(), [this] { tick(); });
}

void Timetable::fire(const CronJob& job) {
  const std::string binding = "cron:" + job.id;
  Json fields = Json::object({{"id", job.id}, {"name", job.slot}});
  if (job.coalesces && dispatcher_.has_work_of(binding))
    return shop_.bus.emit("cron.coalesced", fields);
  const Json reply =
      dispatcher_.submit({.slot = job.slot, .text = job.mission, .binding = binding});
  shop_.bus.emit("cron.fired", fields.set_if_any("raider_id", reply["id"]));
}

}  // namespace raider
