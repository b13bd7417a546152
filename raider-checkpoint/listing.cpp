#include "listing.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "common/os/error.h"
#include "common/os/paths.h"
#include "parallel.h"

namespace raider {
namespace {

constexpr std::size_t max_entries = 500'000;
/// So many are read before the limit is looked at again.
constexpr std::size_t folders_per_batch = 256;

std::string below(const std::string& folder, std::string_view name) {
  return (folder.empty() ? "" : folder + '/').append(name);
}

/// Making, removing or renaming anything in a folder changes its time.
bool has_same_names(const Entry& then, const Entry& now) {
  return then.is_settled && then.inode == now.inode && then.changed.tv_sec == now.changed.tv_sec &&
         then.changed.tv_nsec == now.changed.tv_nsec;
}

struct Contents {
  std::string folder;
  bool is_readable = true;
  bool has_repository = false;
  /// Sorted by path.
  std::vector<std::pair<std::string, Entry>> entries;

  void read(Folder& root) {
    try {
      root.list(folder, [&](std::string_view name, const Entry& entry) {
        has_repository = has_repository || name == ".git";
        if (!entry.is_folder() && !entry.is_link() && !S_ISREG(entry.mode)) return;
        if (std::string path = below(folder, name); is_recordable(path))
          entries.emplace_back(std::move(path), entry);
      });
      std::ranges::sort(entries, {}, &std::pair<std::string, Entry>::first);
    } catch (const SysError&) {
      if (folder.empty()) throw;
      is_readable = false;
    }
  }
};

class Walk {
 public:
  Walk(Folder& root, const Listing& earlier) : root_(root), listing_{.skipped = earlier.skipped} {
    for (const auto& [path, entry] : earlier.tree)
      if (entry.is_opaque) opaque_[entry.inode] = entry;
  }

  void skip_ignored(const std::string& folder) {
    for (const std::string& name : Repository(join_path(root_.path(), folder)).ignored())
      listing_.skipped.insert(below(folder, name));
  }

  Listing finish() {
    while (!waiting_.empty() && !listing_.skipped.contains(".")) {
      std::vector<Contents> batch;
      for (; !waiting_.empty() && batch.size() < folders_per_batch; waiting_.pop_back())
        batch.push_back({.folder = std::move(waiting_.back())});
      in_parallel(root_, batch.size(), by_folders,
                  [&](Folder& root, std::size_t i) { batch[i].read(root); });
      for (Contents& contents : batch) take(contents);
    }
    return std::move(listing_);
  }

 private:
  void take(Contents& contents) {
    if (!contents.is_readable) {
      listing_.skipped.insert(contents.folder);
      return;
    }
    if (contents.has_repository) listing_.skipped.insert(below(contents.folder, ".git"));
    if (contents.has_repository && !contents.folder.empty())
      skip_ignored_in_nested(contents.folder);
    Tree& tree = listing_.tree;
    auto place = tree.end();
    for (auto& [path, entry] : contents.entries) {
      if (listing_.skipped.contains(path)) continue;
      if (const auto moved = opaque_.find(entry.inode); moved != opaque_.end())
        entry = root_.look_for(path, moved->second);
      if (entry.is_folder() && !entry.is_opaque) waiting_.push_back(path);
      place = std::next(tree.emplace_hint(place, std::move(path), entry));
      if (tree.size() > max_entries)
        throw Error("'{}' holds more than {} files", root_.path(), max_entries);
    }
  }

  void skip_ignored_in_nested(const std::string& folder) {
    try {
      skip_ignored(folder);
    } catch (const Error&) {
      return;  // only something that is called .git
    }
  }

  Folder& root_;
  Listing listing_;
  std::unordered_map<ino_t, Entry> opaque_;
  std::vector<std::string> waiting_{""};
};

}  // namespace

bool Listing::skips(std::string path) const {
  for (; path != "."; path = parent_of(path))
    if (skipped.contains(path)) return true;
  return false;
}

bool Listing::may_lack_paths_of(Folder& root) const {
  std::vector<std::string> folders{""};
  for (const auto& [path, entry] : tree)
    if (entry.is_folder() && !skips(path)) folders.push_back(path);
  std::atomic<bool> has_found = false;
  in_parallel(root, folders.size(), by_folders, [&](Folder& own, std::size_t i) {
    if (has_found) return;
    try {
      if (i > 0 && has_same_names(tree.at(folders[i]), own.look_at(folders[i]))) return;
      own.list_names(folders[i], [&](const char* name, bool may_be_folder) {
        const std::string path = below(folders[i], name);
        const auto known = tree.find(path);
        const bool is_new = known == tree.end() || (may_be_folder && !known->second.is_folder());
        if (is_new && !skipped.contains(path) && is_recordable(path)) has_found = true;
      });
    } catch (const SysError&) {
      has_found = true;
    }
  });
  return has_found;
}

Listing list_files(Folder& root, bool asks_git, const Listing& earlier) {
  Walk walk(root, earlier);
  if (asks_git) walk.skip_ignored("");
  return walk.finish();
}

}  // namespace raider
