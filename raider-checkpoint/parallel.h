#pragma once

#include "folder.h"

namespace raider {

/// How work is shared out.
struct Sharing {
  /// What a thread takes at a time. Neighbours share their folder.
  std::size_t chunk = 1;
  /// Then more threads than cores help.
  bool waits_for_disk = false;
};

inline constexpr Sharing by_files{.chunk = 256};
inline constexpr Sharing by_folders{.chunk = 8};

/// Calls `work` for 0 to `count` - 1, in several threads if there are many: a large tree costs
/// little but system calls. Each has a Folder of its own for the root. An exception ends all of
/// them, and comes out here.
void in_parallel(Folder& root, std::size_t count, Sharing sharing,
                 const std::function<void(Folder&, std::size_t)>& work);

/// Runs both, side by side if it can.
void side_by_side(const std::function<void()>& one, const std::function<void()>& other);

/// The entries of a tree, for a use by number.
template <class AnyTree>
auto items_of(AnyTree& tree) {
  std::vector<decltype(&*tree.begin())> entries;
  entries.reserve(tree.size());
  for (auto& entry : tree) entries.push_back(&entry);
  return entries;
}

}  // namespace raider
