#include "run/idle_interval.h"

namespace raider {
namespace {

/// The times of files cannot tell a shorter one.
constexpr double shortest_seconds = 0.01;

}  // namespace

// The first look waits for the next turn of the event loop, so that it does not delay the request.
IdleInterval::IdleInterval(const Host& host) : host_(host) {
  if (!host_.is_recording()) return;
  first_look_ = host_.poller.after(0, [this] { was_busy_ = host_.has_silent_work(start_); });
}

IdleInterval::~IdleInterval() {
  const double end = epoch_seconds();
  if (!host_.is_recording() || end - start_ < shortest_seconds) return;
  if (!was_busy_ && !host_.has_worked(start_)) host_.on_idle(start_, end);
}

}  // namespace raider
