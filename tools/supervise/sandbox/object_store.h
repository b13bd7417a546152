// Shows a sandbox git's objects without some of the blobs.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sandbox/git_files.h"
#include "sandbox/view.h"

namespace raider {

/// Returns the checkout's folder of objects, and those that it borrows from.
std::vector<std::string> object_folders(const Checkout& checkout);

/// Hides each loose object and each pack that holds one of the blobs. git then finds the rest of
/// those packs, and a stand-in for each blob, in an alternate store. New objects still go straight
/// to the real one, so a commit needs nothing of ours afterwards.
class ObjectHider {
 public:
  /// `objects` is one of the checkout's object folders, and our files go into `folder`.
  void hide(const std::string& objects, const std::set<std::string>& blobs,
            const Checkout& checkout, const std::string& folder, View& view);

 private:
  /// Maps a pack and the blobs that were looked for, as their hash, to those that it holds.
  std::map<std::pair<std::string, std::size_t>, std::set<std::string>> searched_;
};

}  // namespace raider
