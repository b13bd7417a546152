#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace raider {

/// Returns when each file was last changed.
std::vector<timespec> times_of(const std::vector<std::string>& files);

/// Takes a time for each file. Those of the same age keep their order.
void sort_newest_first(std::vector<std::string>& files, const std::vector<timespec>& times);

}  // namespace raider
