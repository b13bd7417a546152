#pragma once

#include <memory>

#include "common/os/parallel.h"
#include "folder.h"

namespace raider {

inline constexpr Sharing by_files{.chunk = 256};
inline constexpr Sharing by_folders{.chunk = 8};

/// Calls `work` for 0 to `count` - 1, in several threads if there are many: a large tree costs
/// little but system calls. Each thread has a Folder of its own for the root.
inline void in_parallel(Folder& root, std::size_t count, Sharing sharing,
                        const std::function<void(Folder&, std::size_t)>& work) {
  sharing.max_threads = sharing.waits_for_disk ? 8 : 4;
  const auto make_worker = [&] {
    return [&, own = std::make_shared<Folder>(root.duplicate())](std::size_t i) {
      work(*own, i);
      return true;
    };
  };
  in_parallel(count, make_worker, sharing);
}

/// The entries of a tree, for a use by number.
template <class AnyTree>
auto items_of(AnyTree& tree) {
  std::vector<decltype(&*tree.begin())> entries;
  entries.reserve(tree.size());
  for (auto& entry : tree) entries.push_back(&entry);
  return entries;
}

}  // namespace raider
