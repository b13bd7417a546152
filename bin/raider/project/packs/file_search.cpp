#include "project/packs/file_search.h"

#include <dirent.h>

#include <algorithm>
#include <memory>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/glob.h"
#include "common/text/text.h"

namespace raider {

std::optional<std::string> FileSearch::first(std::string_view glob, Test test) {
  segments_ = split(glob, '/');
  std::erase(segments_, ".");
  const auto both_deep = [](const auto& a, const auto& b) { return a == "**" && b == "**"; };
  segments_.erase(std::ranges::unique(segments_, both_deep).begin(), segments_.end());
  if (!segments_.empty() && segments_.back() == "**") segments_.emplace_back("*");
  test_ = std::move(test);
  return from(root_, 0);
}

/// `path` matches the segments before `segment`.
std::optional<std::string> FileSearch::from(const std::string& path, std::size_t segment) {
  const bool is_last = segment == segments_.size();
  if (!(is_last ? is_regular_file(path) || is_directory(path) : is_directory(path)) ||
      (path != root_ && !is_within(real_path(path), root_)))
    return std::nullopt;
  if (is_last) return test_(path) ? std::optional(relative_to(path, root_)) : std::nullopt;
  const std::string& pattern = segments_[segment];
  if (pattern == "**") return below(path, segment + 1, 0);
  if (pattern.find_first_of("*?") == std::string::npos)
    return from(join_path(path, pattern), segment + 1);
  return among(path, entries_of(path), segment);
}

std::optional<std::string> FileSearch::among(const std::string& path,
                                             const std::vector<Entry>& entries,
                                             std::size_t segment) {
  const Glob glob(segments_[segment], Glob::Syntax::wildcards);
  const bool takes_dot_names = segments_[segment].starts_with('.');
  for (const Entry& entry : entries)
    if ((takes_dot_names || !entry.name.starts_with('.')) && glob.matches(entry.name))
      if (auto found = from(join_path(path, entry.name), segment + 1)) return found;
  return std::nullopt;
}

/// Tries `segment`, the one after a `**`, in `path` and in every directory below it.
std::optional<std::string> FileSearch::below(const std::string& path, std::size_t segment,
                                             int depth) {
  const std::vector<Entry> entries = entries_of(path);
  if (auto found = among(path, entries, segment)) return found;
  for (const Entry& entry : entries) {
    if (!entry.is_directory || entry.name.starts_with('.')) continue;
    if (depth == max_depth)
      hit_limit_ = true;
    else if (auto found = below(join_path(path, entry.name), segment, depth + 1))
      return found;
  }
  return std::nullopt;
}

// Not list_directory: that reads all of a huge directory, and leaves a stat for each name.
std::vector<FileSearch::Entry> FileSearch::entries_of(const std::string& path) {
  std::vector<Entry> entries;
  if (entries_ > max_entries) return entries;
  const auto close = [](DIR* directory) { ::closedir(directory); };
  const std::unique_ptr<DIR, decltype(close)> directory(::opendir(path.c_str()), close);
  while (const dirent* entry = directory ? ::readdir(directory.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    if (++entries_ > max_entries) {
      hit_limit_ = true;
      break;
    }
    const auto is_plain_directory = [](const std::string& child) {
      return is_directory(child) && real_path(child) == child;
    };
    entries.push_back({std::string(name), entry->d_type == DT_UNKNOWN
                                              ? is_plain_directory(join_path(path, name))
                                              : entry->d_type == DT_DIR});
  }
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}

}  // namespace raider
