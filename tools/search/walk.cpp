#include "walk.h"

#include <algorithm>
#include <set>

#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/parallel.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "common/tool/exclusions.h"
#include "common/tool/missing_path.h"
#include "ignore_rules.h"
#include "repository.h"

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
  bool is_repository = false;
};

bool is_passed_over(std::string_view name) {
  return name == ".git" || name == ".hg" || name == ".svn";
}

class Walk {
 public:
  Walk(const CallContext& context, const std::string& start, const std::vector<Glob>& filters)
      : filters_(filters), base_(join_path(start, "").size()), exclusions_(context) {}

  [[nodiscard]] const Exclusions& exclusions() const { return exclusions_; }

  /// Adds the files that git tracks in spite of the patterns. `directory` is in one repository.
  void add_tracked(const std::string& directory, Found& found) const {
    const auto is_below = [&](const std::string& path) { return is_within(path, directory); };
    if (std::ranges::none_of(found.ignored, is_below)) return;
    for (std::string& path : tracked_but_ignored(directory)) {
      if (entry_type(path) != DT_REG || real_path(path) != path || !passes_filters(path, false))
        continue;
      if (exclusions_.covers(path))
        ++found.excluded;
      else
        found.files.push_back(std::move(path));
    }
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
    Listing listing{.is_repository = has(".git")};
    for (const auto& [name, type] : *entries) {
      if ((type != DT_REG && type != DT_DIR && type != DT_LNK) || is_passed_over(name)) continue;
      std::string path = prefix + name;
      if (!passes_filters(path, type == DT_DIR)) continue;
      const bool excluded = directory.is_excluded || exclusions_.names(path);
      if (rules.ignores(path, type == DT_DIR))
        listing.found.ignored.push_back(std::move(path));
      else if (type == DT_LNK)
        ++listing.found.links;
      else if (type == DT_DIR)
        listing.directories.push_back({std::move(path), rules, excluded});
      else if (excluded)
        ++listing.found.excluded;
      else
        listing.found.files.push_back(std::move(path));
    }
    return listing;
  }

 private:
  [[nodiscard]] bool passes_filters(std::string_view path, bool is_directory) const {
    const std::string_view below = path.substr(base_);
    return std::ranges::all_of(filters_, [&](const Glob& glob) {
      return is_directory ? glob.could_match_from(std::string(below) + '/') : glob.matches(below);
    });
  }

  const std::vector<Glob>& filters_;
  std::size_t base_;
  Exclusions exclusions_;
};

}  // namespace

Found find_files(const CallContext& context, const std::string& start,
                 const std::vector<Glob>& filters) {
  const Walk walk(context, start, filters);
  const bool is_excluded = walk.exclusions().covers(start);
  const unsigned char type = entry_type(start);
  if (type == DT_UNKNOWN && errno == ENOENT) throw_missing(start, context.root);
  if (type == DT_UNKNOWN) throw SysError("cannot search '{}'", start);
  if (type == DT_REG) return is_excluded ? Found{.excluded = 1} : Found{.files = {start}};
  if (type != DT_DIR) throw Error("cannot search '{}': not a regular file or directory", start);

  Found found;
  std::set<std::string> repositories;
  if (repository_of(start)) repositories.insert(start);
  std::vector<Directory> level{{start, IgnoreRules::above(start, context.root), is_excluded}};
  while (!level.empty()) {
    std::vector<Listing> listings(level.size());
    in_parallel(level.size(), [&] {
      return [&](std::size_t i) {
        listings[i] = walk.list(level[i]);
        return true;
      };
    });
    for (std::size_t i = 0; i < level.size(); ++i)
      if (listings[i].is_repository) repositories.insert(level[i].path);
    level.clear();
    for (Listing& listing : listings) {
      std::ranges::move(listing.directories, std::back_inserter(level));
      std::ranges::move(listing.found.files, std::back_inserter(found.files));
      std::ranges::move(listing.found.ignored, std::back_inserter(found.ignored));
      found.links += listing.found.links;
      found.excluded += listing.found.excluded;
      found.unreadable += listing.found.unreadable;
    }
  }
  for (const std::string& directory : repositories) walk.add_tracked(directory, found);
  std::ranges::sort(found.files);
  found.files.erase(std::ranges::unique(found.files).begin(), found.files.end());
  std::erase_if(found.ignored, [&](const std::string& path) {
    return std::ranges::binary_search(found.files, path) || walk.exclusions().covers(path) ||
           contains(path, "/.raider/sessions") || path.ends_with("/.raider/.gitignore");
  });
  std::ranges::sort(found.ignored);
  return found;
}

Glob relative_glob(std::string_view pattern, const std::string& start) {
  if (pattern.starts_with(start + '/')) pattern.remove_prefix(start.size() + 1);
  if (pattern.starts_with('/') || is_among("..", split(pattern, '/')))
    throw Error("the glob '{}' is absolute or holds '..'\nhint: give the directory as 'path'",
                pattern);
  while (pattern.starts_with("./")) pattern.remove_prefix(2);
  return Glob(pattern);
}

}  // namespace raider
