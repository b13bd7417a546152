#pragma once

#include <string>

namespace raider {

/// A file that an option names, or the pipe that a shell's <(...) stands for. Throws an Error.
std::string read_given_file(const std::string& path, std::size_t limit);

}  // namespace raider
