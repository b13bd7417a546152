#pragma once

#include <string>
#include <vector>

#include "hosts.h"
#include "search_services.h"

namespace raider {

struct SearchResults {
  /// Every service's best first, then every second best; each URL once.
  std::vector<Hit> hits;
  /// A line for each service that failed.
  std::vector<std::string> failures;
};

/// Asks all services at once.
SearchResults search(const std::vector<ServiceQuery>& queries, const DomainFilter& filter,
                     std::size_t limit);

}  // namespace raider
