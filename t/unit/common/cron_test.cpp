#include "common/text/cron.h"

#include <array>
#include <cstdlib>

#include "common/text/text.h"
#include "unit.h"

using namespace raider;

namespace {

/// The next `count` times in Central Europe after a time in UTC.
std::string fires(const char* text, const char* after, int count = 1, CronSyntax syntax = {}) {
  ::setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  ::tzset();
  std::tm fields{};
  ::strptime(after, "%F %R", &fields);
  std::optional<std::time_t> time = ::timegm(&fields);
  std::vector<std::string> all;
  while (count-- > 0 && (time = CronExpression(text, syntax).next_after(*time))) {
    std::array<char, 40> shown{};
    std::strftime(shown.data(), shown.size(), "%F %T", ::localtime_r(&*time, &fields));
    all.emplace_back(shown.data());
  }
  return join(all, ", ");
}

}  // namespace

TEST_CASE("a cron expression has values, ranges, steps and lists in local time") {
  CHECK(fires("*/20 9-10 * * *", "2027-01-01 09:30", 2) ==
        "2027-01-01 10:40:00, 2027-01-02 09:00:00");
  CHECK(fires("5,50/5 * * * *", "2027-01-01 11:50", 2) ==
        "2027-01-01 12:55:00, 2027-01-01 13:05:00");
  CHECK(fires("0 0 * * 7", "2027-01-01 12:00") == "2027-01-03 00:00:00");
  CHECK(fires("0 0 5 * 1", "2027-01-01 12:00", 2) == "2027-01-04 00:00:00, 2027-01-05 00:00:00");
  CHECK(fires("0 0 29 2 *", "2028-03-01 00:00") == "2032-02-29 00:00:00");
  CHECK(fires("0 0 30 2 *", "2027-01-01 00:00").empty());
}

TEST_CASE("names and seconds are switches") {
  CHECK(fires("0 0 * Feb fri-sun 30", "2027-01-01 00:00", 1, {.names = true, .seconds = true}) ==
        "2027-02-05 00:00:30");
  for (const char* wrong : {"0 0 * feb *", "* * * * * *", "", "60 * * * *", "* * 0 * *",
                            "5-1 * * * *", "*/0 * * * *", "1,,2 * * * *", "-1 * * * *"})
    CHECK_THROWS(CronExpression(wrong));
}

TEST_CASE("a change of the clocks neither skips nor repeats a daily job") {
  CHECK(fires("30 2 * * *", "2027-03-27 12:00", 2) == "2027-03-28 03:00:00, 2027-03-29 02:30:00");
  CHECK(fires("30 2 * * *", "2027-10-30 12:00", 2) == "2027-10-31 02:30:00, 2027-11-01 02:30:00");
  CHECK(fires("30 * * * *", "2027-10-31 00:00", 2) == "2027-10-31 02:30:00, 2027-10-31 02:30:00");
}

TEST_CASE("a job in the hour that comes twice runs in the first, whenever one asks") {
  CHECK(fires("30 2 * * *", "2027-10-31 00:10") == "2027-10-31 02:30:00");
  CHECK(fires("30 2 * * *", "2027-10-31 01:10") == "2027-11-01 02:30:00");
}

TEST_CASE("the hour that is left out does not push a job past a later one") {
  CHECK(fires("10,40 2,3 * * *", "2027-03-28 00:50", 3) ==
        "2027-03-28 03:00:00, 2027-03-28 03:10:00, 2027-03-28 03:40:00");
}
