#include "parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace raider {
namespace {

constexpr std::size_t max_busy_threads = 4;
constexpr std::size_t max_threads = 8;
/// Where no thread can be had, the work is done when its result is asked for.
constexpr auto if_possible = std::launch::async | std::launch::deferred;

}  // namespace

void in_parallel(Folder& root, std::size_t count, Sharing sharing,
                 const std::function<void(Folder&, std::size_t)>& work) {
  const std::size_t chunk = sharing.chunk;
  std::atomic<std::size_t> next = 0;
  const auto take_chunks = [&](Folder folder) {
    try {
      for (std::size_t start = 0; (start = next.fetch_add(chunk)) < count;)
        for (std::size_t i = start; i < std::min(count, start + chunk); ++i) work(folder, i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::size_t threads = std::min(max_threads, count / chunk);
  if (threads > 1 && !sharing.waits_for_disk)
    threads =
        std::min<std::size_t>({threads, max_busy_threads, std::thread::hardware_concurrency()});
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < threads; ++i)
    others.push_back(std::async(if_possible, take_chunks, root.duplicate()));
  take_chunks(root.duplicate());
  for (std::future<void>& other : others) other.get();
}

void side_by_side(const std::function<void()>& one, const std::function<void()>& other) {
  std::future<void> aside = std::async(if_possible, other);
  one();
  aside.get();
}

}  // namespace raider
