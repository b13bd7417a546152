#include "run/idle_interval.h"

#include "unit.h"

using namespace raider;

namespace {

/// Tells whether a wait of the run is reported to the checkpoints as idle.
bool is_reported(bool has_silent_work_at_first, bool has_worked) {
  Poller poller;
  bool reported = false;
  const IdleInterval::Host host{
      poller, [] { return true; }, [&](double) { return has_silent_work_at_first; },
      [&](double) { return has_worked; }, [&](double from, double to) { reported = from < to; }};
  {
    const IdleInterval idle(host);
    poller.wait_until([] { return false; }, 0.02);
  }
  return reported;
}

}  // namespace

TEST_CASE("only a wait without background work is idle") {
  CHECK(is_reported(false, false));
  CHECK(!is_reported(true, false));
  CHECK(!is_reported(false, true));
}
