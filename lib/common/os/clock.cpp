#include "common/os/clock.h"

#include <array>
#include <cmath>

namespace raider {
namespace {

double read_clock(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return std::round(seconds_of(now) * 1e6) / 1e6;
}

std::string formatted(const std::tm* fields, const char* format) {
  std::array<char, 64> text;
  return {text.data(), std::strftime(text.data(), text.size(), format, fields)};
}

}  // namespace

double epoch_seconds() { return read_clock(CLOCK_REALTIME); }
double steady_seconds() { return read_clock(CLOCK_MONOTONIC); }

std::string utc_text(std::time_t time, const char* format) {
  std::tm fields{};
  return formatted(::gmtime_r(&time, &fields), format);
}

std::string local_time_text(std::time_t time, const char* format) {
  std::tm fields{};
  return formatted(::localtime_r(&time, &fields), format);
}

}  // namespace raider
