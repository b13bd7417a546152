#include "walk.h"

#include <algorithm>

#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/parallel.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "ignore_rules.h"

namespace raider {
namespace {

struct Directory {
  std::string path;
  IgnoreRules inherited;
  bool is_excluded;
};

/// What one directory adds to the walk.
struct Listing {
  Found found;
  std::vector<Directory> directories;
};

bool is_passed_over(std::string_view name) {
  return name == ".git" || name == ".hg" || name == ".svn";
}

class Walk {
 public:
  Walk(const CallContext& context, const std::string& start, const std::vector<Glob>& filters)
      : filters_(filters), base_(join_path(start, "").size()) {
    for (const std::string& pattern : context.excluded) excluded_.emplace_back(pattern);
  }

  /// Also for what lies in an excluded directory.
  [[nodiscard]] bool is_within_excluded(const std::string& path) const {
    return is_excluded(path) || (path != "/" && is_within_excluded(parent_of(path)));
  }

  [[nodiscard]] Listing list(const Directory& directory) const {
    const auto entries = entries_of(directory.path);
    if (!entries) return {.found = {.unreadable = 1}};
    const auto has = [&](std::string_view name) {
      return std::ranges::find(*entries, name, &DirectoryEntry::name) != entries->end();
    };
    const IgnoreRules rules = has(".git") || has(".gitignore")
                                  ? directory.inherited.inside(directory.path, has(".git"))
                                  : directory.inherited;
    const std::string prefix = join_path(directory.path, "");
    Listing listing;
    for (const auto& [name, type] : *entries) {
      if ((type != DT_REG && type != DT_DIR) || is_passed_over(name)) continue;
      std::string path = prefix + name;
      if (!passes_filters(path, type == DT_DIR) || rules.ignores(path, type == DT_DIR)) continue;
      const bool excluded = directory.is_excluded || is_excluded(path);
      if (type == DT_DIR)
        listing.directories.push_back({std::move(path), rules, excluded});
      else if (excluded)
        ++listing.found.excluded;
      else
        listing.found.files.push_back(std::move(path));
    }
    return listing;
  }

 private:
  [[nodiscard]] bool is_excluded(std::string_view path) const {
    return std::ranges::any_of(excluded_, [&](const Glob& glob) { return glob.matches(path); });
  }

  [[nodiscard]] bool passes_filters(std::string_view path, bool is_directory) const {
    const std::string_view below = path.substr(base_);
    return std::ranges::all_of(filters_, [&](const Glob& glob) {
      return is_directory ? glob.could_match_from(std::string(below) + '/') : glob.matches(below);
    });
  }

  const std::vector<Glob>& filters_;
  std::size_t base_;
  std::vector<Glob> excluded_;
};

}  // namespace

Found find_files(const CallContext& context, const std::string& start,
                 const std::vector<Glob>& filters) {
  const Walk walk(context, start, filters);
  const bool is_excluded = walk.is_within_excluded(start);
  const unsigned char type = entry_type(start);
  if (type == DT_UNKNOWN) throw SysError("cannot search '{}'", start);
  if (type == DT_REG) return is_excluded ? Found{.excluded = 1} : Found{.files = {start}};
  if (type != DT_DIR) throw Error("cannot search '{}': not a regular file or directory", start);

  Found found;
  std::vector<Directory> level{{start, IgnoreRules::above(start, context.root), is_excluded}};
  while (!level.empty()) {
    std::vector<Listing> listings(level.size());
    in_parallel(level.size(), [&] {
      return [&](std::size_t i) {
        listings[i] = walk.list(level[i]);
        return true;
      };
    });
    level.clear();
    for (Listing& listing : listings) {
      std::ranges::move(listing.directories, std::back_inserter(level));
      std::ranges::move(listing.found.files, std::back_inserter(found.files));
      found.excluded += listing.found.excluded;
      found.unreadable += listing.found.unreadable;
    }
  }
  std::ranges::sort(found.files);
  return found;
}

Glob relative_glob(std::string_view pattern) {
  if (pattern.starts_with('/') || is_among("..", split(pattern, '/')))
    throw Error("the glob '{}' is absolute or holds '..'\nhint: give the directory as 'path'",
                pattern);
  while (pattern.starts_with("./")) pattern.remove_prefix(2);
  return Glob(pattern);
}

}  // namespace raider
