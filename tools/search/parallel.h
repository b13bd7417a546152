#pragma once

#include <cstddef>
#include <functional>

namespace raider {

/// Does the item with that index. False means that no later item is needed.
using Worker = std::function<bool(std::size_t)>;

/// Works through the indexes below `count` on all processors, with one worker from `make_worker`
/// per thread. The items that get done are always the first ones, without a gap.
void in_parallel(std::size_t count, const std::function<Worker()>& make_worker);

}  // namespace raider
