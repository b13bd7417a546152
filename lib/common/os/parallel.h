#pragma once

#include <cstddef>
#include <functional>

namespace raider {

/// How `in_parallel` shares out work.
struct Sharing {
  /// A thread takes this many items at a time: neighbours share a directory, and threads that work
  /// in the same one wait for each other.
  std::size_t chunk = 1;
  std::size_t max_threads = 12;
  /// Work that waits for the disk gains from more threads than processors.
  bool waits_for_disk = false;
};

/// Does the item with that index. False means that no later item is needed.
using Worker = std::function<bool(std::size_t)>;

/// Works through the indexes below `count`, with one worker from `make_worker` per thread. The
/// items that get done are the first ones, without a gap. An exception ends all threads and comes
/// out here.
void in_parallel(std::size_t count, const std::function<Worker()>& make_worker,
                 Sharing sharing = {.chunk = 16});

/// Runs both, side by side if a thread can be had.
void side_by_side(const std::function<void()>& one, const std::function<void()>& other);

}  // namespace raider
