#pragma once

#include <optional>
#include <string>
#include <vector>

namespace raider {

/// Copies the files of `root` that git does not ignore to below `place`, an empty folder, and
/// returns the copy's root. In a work tree the copy gets a repository of its own, which borrows
/// the objects. With a `session`, the files are as they were before its first recorded change.
std::string make_copy(const std::string& root, const std::string& place,
                      const std::string& session = "");

/// Notes how a fresh copy is, for `diff_of_copy`.
void mark_copy(const std::string& root, const std::string& place, const std::string& copy);

/// The root of the copy, once it is whole and marked.
std::optional<std::string> marked_copy_in(const std::string& place);

/// What has changed in the copy since, as `git apply` takes it in the original root.
std::string diff_of_copy(const std::string& place);

/// Returns the work in the copy that no diff holds: ignored files other than caches, new
/// repositories, and the copy's own if it has commits beside its HEAD. The paths start at
/// PLACE/tree, so with the name of the work tree.
std::vector<std::string> work_outside_diff(const std::string& place);

}  // namespace raider
