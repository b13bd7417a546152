#include "common/text/cron.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr int minute = 60;
constexpr int hour = 60 * minute;
constexpr int day = 24 * hour;
/// Long enough for the 29th of February to fall on every weekday.
constexpr std::time_t horizon = std::time_t{40} * 366 * day;

struct Field {
  std::string_view title;
  std::int64_t first;
  std::int64_t last;
  /// Three letters and a space each, from `first` on.
  std::string_view names;

  [[nodiscard]] std::int64_t value_of(std::string_view text) const {
    const std::size_t place = names.find(lower_case(text) + ' ');
    if (text.size() == 3 && place != std::string_view::npos)
      return first + static_cast<std::int64_t>(place / 4);
    const std::int64_t value = parse_integer(text).value_or(-1);
    if (value < first || value > last)
      throw Error("the {} '{}' is not from {} to {}", title, one_line(text, 40), first, last);
    return value;
  }

  void add_range(std::string_view text, std::bitset<60>& values) const {
    const std::size_t slash = text.find('/');
    const bool has_step = slash != std::string_view::npos;
    const std::int64_t step = has_step ? parse_integer(text.substr(slash + 1)).value_or(0) : 1;
    const std::string_view range = text.substr(0, slash);
    const std::size_t dash = range.find('-');
    const std::int64_t from = range == "*" ? first : value_of(range.substr(0, dash));
    std::int64_t to = range == "*" || has_step ? last : from;
    if (dash != std::string_view::npos) to = value_of(range.substr(dash + 1));
    if (last == 7 && to == 0 && from > 0) to = 7;  // "fri-sun"
    if (step < 1 || to < from) throw Error("the {} '{}' is no range", title, one_line(text, 40));
    for (std::int64_t value = from; value <= to; value += std::min(step, last + 1))
      values.set(static_cast<std::size_t>(value));
  }

  [[nodiscard]] std::bitset<60> parse(std::string_view text) const {
    std::bitset<60> values;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
      end = text.find(',', start);
      add_range(text.substr(start, end - start), values);
    }
    return values;
  }
};

std::time_t offset_at(std::time_t time) {
  std::tm fields{};
  return ::localtime_r(&time, &fields)->tm_gmtoff;
}

/// When the clock first shows `face`, or jumps past it. mktime(3) may pick either side of a change.
std::time_t first_time_at(std::time_t face) {
  std::time_t time = face - std::max(offset_at(face - day), offset_at(face + day));
  while (time + offset_at(time) < face) ++time;
  return time;
}

}  // namespace

CronExpression::CronExpression(std::string_view text, CronSyntax syntax) {
  const std::vector<std::string> fields = split(replace_all(trim(text), "\t", " "), ' ');
  if (fields.size() != 5 && (fields.size() != 6 || !syntax.seconds))
    throw Error("'{}' does not have the five fields minute, hour, day, month and weekday",
                one_line(text, 80));
  const char* months = syntax.names ? "jan feb mar apr may jun jul aug sep oct nov dec " : "";
  const char* weekdays = syntax.names ? "sun mon tue wed thu fri sat " : "";
  minutes_ = Field{"minute", 0, 59}.parse(fields[0]);
  hours_ = Field{"hour", 0, 23}.parse(fields[1]);
  days_ = Field{"day", 1, 31}.parse(fields[2]);
  months_ = Field{"month", 1, 12, months}.parse(fields[3]);
  weekdays_ = Field{"weekday", 0, 7, weekdays}.parse(fields[4]);
  if (weekdays_[7]) weekdays_.set(0);
  if (fields.size() == 6) seconds_ = Field{"second", 0, 59}.parse(fields[5]);
  takes_either_day_ = !fields[2].starts_with('*') && !fields[4].starts_with('*');
}

int CronExpression::gap_at(const std::tm& time) const {
  const auto has = [](const Values& values, int value) {
    return values[static_cast<std::size_t>(value)];
  };
  const bool is_day = has(days_, time.tm_mday);
  const bool is_weekday = has(weekdays_, time.tm_wday);
  const int to_next_hour = hour - (time.tm_min * minute) - time.tm_sec;
  if (!has(months_, time.tm_mon + 1) ||
      !(takes_either_day_ ? is_day || is_weekday : is_day && is_weekday))
    return to_next_hour + (std::max(21 - time.tm_hour, 0) * hour);  // a day can be short
  if (!has(hours_, time.tm_hour)) return to_next_hour;
  if (!has(minutes_, time.tm_min)) return minute - time.tm_sec;
  return has(seconds_, time.tm_sec) ? 0 : 1;
}

std::optional<std::time_t> CronExpression::next_after(std::time_t time) const {
  // An hourly job follows the time that passes, any other the clock's face, which has no gaps.
  const bool follows_face = hours_.count() < 24;
  std::tm fields{};
  std::time_t at = time + 1 + (follows_face ? offset_at(time) : 0);
  while (at < time + horizon) {
    (follows_face ? ::gmtime_r : ::localtime_r)(&at, &fields);
    const int gap = gap_at(fields);
    if (gap == 0) {
      const std::time_t found = follows_face ? first_time_at(at) : at;
      if (found > time) return found;
    }
    at += std::max(gap, 1);
  }
  return std::nullopt;
}

}  // namespace raider
