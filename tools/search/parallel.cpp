#include "parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace raider {
namespace {

/// Neighbours share a directory, and threads that work in the same one wait for each other.
constexpr std::size_t batch = 16;
constexpr std::size_t max_threads = 12;

std::size_t usable_processors() {
  cpu_set_t set;
  return ::sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

}  // namespace

void in_parallel(std::size_t count, const std::function<Worker()>& make_worker) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    const Worker worker = make_worker();
    for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;)
      for (std::size_t i = first; i < std::min(first + batch, count); ++i)
        if (!worker(i)) next = count;
  };
  std::vector<std::future<void>> others;
  const std::size_t threads = std::min({count / batch, usable_processors(), max_threads});
  // Deferred where the limit of processes leaves no room for a thread.
  for (std::size_t i = 1; i < threads; ++i)
    others.push_back(std::async(std::launch::async | std::launch::deferred, work));
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace raider
