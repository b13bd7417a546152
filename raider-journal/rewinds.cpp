#include "rewinds.h"

namespace raider {

void Rewinds::add(const Entry& entry, std::size_t place) {
  if (entry.type == "run.started" && entry.run)
    run_starts_.try_emplace(std::string(*entry.run), place);
  if (entry.type != "history.rewound") return;
  const auto start = run_starts_.find(entry.json()["before"].text());
  if (start == run_starts_.end()) return;
  // The conversation is now as it was at that start, whatever was rewound since.
  dropped_.erase(dropped_.lower_bound(start->second), dropped_.end());
  if (has_dropped(start->second)) dropped_.erase(std::prev(dropped_.end()));
  dropped_.emplace(start->second, place);
}

bool Rewinds::has_dropped(std::size_t place) const {
  const auto later = dropped_.upper_bound(place);
  return later != dropped_.begin() && place <= std::prev(later)->second;
}

}  // namespace raider
