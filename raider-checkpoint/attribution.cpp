#include "attribution.h"

#include <algorithm>

#include "common/os/clock.h"

namespace raider {

bool Attribution::is_from_a_pause(const Entry& entry) const {
  const double changed = seconds_of(entry.changed);
  // Some file systems count whole seconds.
  const double lag = entry.changed.tv_nsec == 0 ? 2 : tick_seconds;
  return entry.has_content() && std::ranges::any_of(pauses_, [&](const auto& pause) {
           return changed > pause.first && changed + lag < pause.second;
         });
}

void Attribution::tie(Changes& changes, const OpenRun& run) const {
  if (changes.after.empty()) return;
  const Claims others = run.claims_of_others(started_);
  for (auto& [path, entry] : changes.after) {
    entry.tie = claims_.tie_of(path, changes);
    if (is_from_a_pause(entry) || others.tie_of(path, changes) > entry.tie)
      entry.tie = Tie::foreign;
  }
  for (const Checkpoint& other :
       store_.list([this](const std::string& file) { return file > newest_at_start_; })) {
    for (const auto& [path, theirs] : store_.changes_of(other).after) {
      const auto ours = changes.after.find(path);
      if (ours != changes.after.end() && ours->second.is_same_as(theirs) &&
          (theirs.tie > ours->second.tie ||
           (theirs.tie == Tie::time && ours->second.tie == Tie::time)))
        ours->second.tie = Tie::foreign;
    }
  }
}

}  // namespace raider
