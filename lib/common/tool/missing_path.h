#pragma once

#include <string>

namespace raider {

/// Throws the error for a real `path` at which nothing exists. It names the files below `root`
/// that were most likely meant.
[[noreturn]] void throw_missing(const std::string& path, const std::string& root);

}  // namespace raider
