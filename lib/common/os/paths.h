#pragma once

#include <string>
#include <string_view>

namespace raider {

/// Puts `path` below `directory`, unless it is absolute.
std::string join_path(std::string_view directory, std::string_view path);
/// Returns the folder that holds `path`, which is "." for a bare name.
std::string parent_of(std::string_view path);
std::string_view name_of(std::string_view path);

/// Removes "." and "..", judged by the text alone.
std::string normal_path(std::string_view path);
/// Starts a relative path at the current directory. Symlinks and ".." stay.
std::string absolute_path(std::string_view path);

/// Returns the text of a symlink without following it, or nothing if `path` is no symlink.
std::string link_target(const std::string& path);

/// Where an open(2) of `path` would land, with every symlink resolved, a dangling one too.
/// The last parts need not exist.
std::string real_path(std::string_view path);

/// Whether `path` is `directory` or lies below it. Both must be absolute and normal.
bool is_within(std::string_view path, std::string_view directory);
/// Makes `path` relative to `directory` if it lies within, and else leaves it unchanged.
std::string relative_to(std::string_view path, std::string_view directory);

}  // namespace raider
