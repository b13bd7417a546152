#pragma once

#include <string>
#include <string_view>

namespace raider {

/// `path` itself if it is absolute.
std::string join_path(std::string_view directory, std::string_view path);
/// "." for a bare name.
std::string parent_of(std::string_view path);
std::string_view name_of(std::string_view path);

/// Without "." and "..", judged by the text alone.
std::string normal_path(std::string_view path);
/// From the current directory; symlinks and ".." stay.
std::string absolute_path(std::string_view path);

/// Where an open(2) of `path` would land, with every symlink resolved, a dangling one too.
/// The last parts need not exist.
std::string real_path(std::string_view path);

/// Whether `path` is `directory` or lies below it. Both must be absolute and normal.
bool is_within(std::string_view path, std::string_view directory);
/// Relative to `directory` if it lies within, else unchanged.
std::string relative_to(std::string_view path, std::string_view directory);

}  // namespace raider
