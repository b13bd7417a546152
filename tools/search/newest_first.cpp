#include "newest_first.h"

#include <sys/stat.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "common/os/parallel.h"

namespace raider {

std::vector<timespec> times_of(const std::vector<std::string>& files) {
  std::vector<timespec> times(files.size());
  in_parallel(files.size(), [&] {
    return [&](std::size_t i) {
      struct stat status{};
      ::lstat(files[i].c_str(), &status);
      times[i] = status.st_mtim;
      return true;
    };
  });
  return times;
}

void sort_newest_first(std::vector<std::string>& files, const std::vector<timespec>& times) {
  std::vector<std::size_t> order(files.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(
      order, {}, [&](std::size_t i) { return std::tuple(-times[i].tv_sec, -times[i].tv_nsec, i); });
  std::vector<std::string> sorted;
  sorted.reserve(files.size());
  for (const std::size_t i : order) sorted.push_back(std::move(files[i]));
  files = std::move(sorted);
}

}  // namespace raider
