#include "session_id.h"

#include <algorithm>
#include <chrono>

#include "common/os/error.h"
#include "common/os/random.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view id_shape = "99999999-999999-ffff";

bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char c, char kind) {
    if (kind == '-') return c == '-';
    return (c >= '0' && c <= '9') || (kind == 'f' && c >= 'a' && c <= 'f');
  });
}

}  // namespace

std::string new_session_id() {
  // Not gmtime, which first reads the time zone's file.
  using namespace std::chrono;
  const auto now = floor<seconds>(system_clock::now());
  const year_month_day date(floor<days>(now));
  const hh_mm_ss time(now - floor<days>(now));
  return fmt::format("{:04}{:02}{:02}-{:02}{:02}{:02}-{}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()}, time.hours().count(), time.minutes().count(),
                     time.seconds().count(), random_hex(4));
}

bool is_session_id(std::string_view text) { return has_shape(text, id_shape); }

std::string creation_time_of(std::string_view id) {
  return fmt::format("{}-{}-{}T{}:{}:{}Z", id.substr(0, 4), id.substr(4, 2), id.substr(6, 2),
                     id.substr(9, 2), id.substr(11, 2), id.substr(13, 2));
}

std::string match_session_id(std::string_view reference, const std::vector<std::string>& ids) {
  const bool may_be_end = has_shape(reference, "ffff");
  if (!may_be_end &&
      (reference.size() < 4 || !has_shape(reference, id_shape.substr(0, reference.size()))))
    throw UsageError("'{}' is no session id\nhint: give its start, its last four digits, or 'last'",
                     reference);
  std::vector<std::string> candidates;
  for (const std::string& id : ids)
    if (id.starts_with(reference) || (may_be_end && id.ends_with(reference)))
      candidates.push_back(id);
  if (candidates.empty()) throw UsageError("no session '{}' in this project", reference);
  if (candidates.size() > 1)
    throw UsageError("'{}' fits several sessions: {}", reference, join(candidates, ", "));
  return candidates[0];
}

}  // namespace raider
