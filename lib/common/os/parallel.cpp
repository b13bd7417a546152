#include "common/os/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace raider {
namespace {

/// Where no thread can be had, the work is done when its result is asked for.
constexpr auto if_possible = std::launch::async | std::launch::deferred;

std::size_t usable_processors() {
  cpu_set_t set;
  return ::sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

}  // namespace

void in_parallel(std::size_t count, const std::function<Worker()>& make_worker, Sharing sharing) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      const Worker worker = make_worker();
      for (std::size_t first = 0; (first = next.fetch_add(sharing.chunk)) < count;)
        for (std::size_t i = first; i < std::min(first + sharing.chunk, count); ++i)
          if (!worker(i)) next = count;
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::size_t threads = std::min(count / sharing.chunk, sharing.max_threads);
  if (threads > 1 && !sharing.waits_for_disk) threads = std::min(threads, usable_processors());
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < threads; ++i) others.push_back(std::async(if_possible, work));
  work();
  for (std::future<void>& other : others) other.get();
}

void side_by_side(const std::function<void()>& one, const std::function<void()>& other) {
  std::future<void> aside = std::async(if_possible, other);
  one();
  aside.get();
}

}  // namespace raider
