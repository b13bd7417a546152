#pragma once

#include <ctime>
#include <string>

namespace raider {

/// Seconds since the epoch, to the microsecond: the `time` of a record.
double epoch_seconds();

/// Seconds on a clock that never jumps, for durations and deadlines.
double steady_seconds();

/// These write a time as strftime(3) does, in at most 63 bytes.
std::string utc_text(std::time_t time, const char* format = "%FT%TZ");
std::string local_time_text(std::time_t time, const char* format);

/// Converts a `timespec` or a `statx_timestamp`.
template <class Time>
double seconds_of(const Time& time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

}  // namespace raider
