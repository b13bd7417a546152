#include "common/os/clock.h"

#include <cmath>
#include <ctime>

namespace raider {
namespace {

double read_clock(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return std::round(seconds_of(now) * 1e6) / 1e6;
}

}  // namespace

double epoch_seconds() { return read_clock(CLOCK_REALTIME); }
double steady_seconds() { return read_clock(CLOCK_MONOTONIC); }

}  // namespace raider
