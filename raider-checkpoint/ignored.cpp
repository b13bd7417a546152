#include "ignored.h"

#include <algorithm>
#include <array>
#include <deque>

#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_entries_of_a_folder = 1000;
constexpr std::size_t max_entries = 10'000;

/// To put back a part of such a folder would mislead the tool that fills it.
bool is_build_folder(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"node_modules", "build", "_build", "blib", "dist", "target", "venv", ".venv", ".tox",
       ".next", ".gradle", ".cache", "coverage"});
  return std::ranges::count(names, name) > 0 || name.starts_with("build-") ||
         name.starts_with("cmake-build-");
}

bool is_compiled(std::string_view name, const Entry& entry) {
  constexpr auto endings = std::to_array<std::string_view>({".o", ".a", ".so", ".pyc", ".class"});
  return std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); }) ||
         (S_ISREG(entry.mode) && (entry.mode & S_IXUSR) != 0 && entry.size > MiB &&
          !contains(name, "."));
}

class IgnoredWalk {
 public:
  explicit IgnoredWalk(Folder& root) : root_(root) {}

  /// Goes breadth first, so that what is left unlisted lies deep.
  void add_top(const std::string& top) {
    const std::size_t allowed = std::min(max_entries_of_a_folder, total_allowance_);
    allowance_ = allowed;
    for (std::deque<std::string> waiting{top}; !waiting.empty(); waiting.pop_front()) {
      try {
        add(waiting.front(), waiting);
      } catch (const SysError&) {
        continue;  // it is closed to us
      }
    }
    total_allowance_ -= allowed - allowance_;
  }

  Tree finish() { return std::move(tree_); }

 private:
  void add(const std::string& path, std::deque<std::string>& waiting) {
    const std::string_view name = name_of(path);
    Entry entry = root_.look_at(path);
    entry.is_ignored = true;
    if (!entry.is_folder()) {
      if ((entry.is_link() || S_ISREG(entry.mode)) && is_recordable(path) &&
          !is_compiled(name, entry))
        tree_[path] = entry;
      return;
    }
    const bool is_repository = name == ".git";
    if (!is_repository && (!is_recordable(path) || is_cache(root_, path))) return;
    const bool is_built = is_build_folder(name);
    const std::size_t count =
        is_repository || is_built ? SIZE_MAX : root_.count_names(path, allowance_ + 1);
    if (count > allowance_) {
      entry.is_opaque = true;
      entry.modified = root_.birth_of(path);
      entry.size = is_built ? 0 : root_.count_names(path, 1);
    } else {
      allowance_ -= count;
      root_.list_names(path, [&](const char* child, bool /*may_be_folder*/) {
        waiting.push_back(join_path(path, child));
      });
    }
    tree_[path] = entry;
  }

  Folder& root_;
  Tree tree_;
  std::size_t allowance_ = 0;
  std::size_t total_allowance_ = max_entries;
};

}  // namespace

Tree list_ignored(Folder& root, const Names& skipped) {
  std::vector<std::string> tops(skipped.begin(), skipped.end());
  std::ranges::sort(tops);
  IgnoredWalk walk(root);
  for (const std::string& top : tops) walk.add_top(top);
  return walk.finish();
}

bool is_cache(Folder& root, const std::string& folder) {
  return name_of(folder) == "__pycache__" || root.look_at(folder + "/CACHEDIR.TAG").exists();
}

}  // namespace raider
