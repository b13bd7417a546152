#include "common/os/clock.h"

#include <cmath>
#include <ctime>

namespace raider {
namespace {

double seconds_of(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return std::round((static_cast<double>(now.tv_sec) * 1e6) +
                    (static_cast<double>(now.tv_nsec) / 1e3)) /
         1e6;
}

}  // namespace

double epoch_seconds() { return seconds_of(CLOCK_REALTIME); }
double steady_seconds() { return seconds_of(CLOCK_MONOTONIC); }

}  // namespace raider
