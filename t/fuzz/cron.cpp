// A cron expression, in a zone whose clocks change.
#include "common/text/cron.h"

#include <cstdlib>

#include "fuzz.h"

namespace raider {

void fuzz(std::string_view input) {
  [[maybe_unused]] static const int zone = ::setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  const auto cron =
      unless_refused([&] { return CronExpression(input, {.names = true, .seconds = true}); });
  if (!cron) return;
  // Just before the clocks go forward in 2027, and back.
  for (const std::time_t now : {1806195000, 1824942000}) {
    const auto next = cron->next_after(now);
    if (!next) return;
    require(*next > now, "the next time is later");
    require(cron->next_after(now + ((*next - now) / 2)) == next, "no time on the way is skipped");
  }
}

}  // namespace raider
