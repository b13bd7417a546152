#pragma once

#include <bitset>
#include <ctime>
#include <optional>
#include <string_view>

namespace raider {

/// What an expression may use beyond five fields of numbers.
struct CronSyntax {
  /// "jan" to "dec", and "sun" to "sat".
  bool names = false;
  /// An optional sixth field.
  bool seconds = false;
};

/// "MINUTE HOUR DAY MONTH WEEKDAY" in local time, with `*`, ranges, steps and lists. If both day
/// fields are restricted, either suffices.
class CronExpression {
 public:
  /// Throws an Error that names the field.
  explicit CronExpression(std::string_view text, CronSyntax syntax = {});

  /// Empty if it never matches. When the clocks change, a job for certain hours is neither
  /// skipped nor repeated.
  [[nodiscard]] std::optional<std::time_t> next_after(std::time_t time) const;

 private:
  using Values = std::bitset<60>;

  /// 0 if `time` matches, else a number of seconds in which nothing can.
  [[nodiscard]] int gap_at(const std::tm& time) const;

  Values seconds_ = 1;
  Values minutes_;
  Values hours_;
  Values days_;
  Values months_;
  Values weekdays_;
  bool takes_either_day_ = false;
};

}  // namespace raider
