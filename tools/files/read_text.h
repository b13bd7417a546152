#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

namespace raider {

struct LineRange {
  std::optional<std::size_t> offset;
  std::optional<std::size_t> limit;
};

/// The numbered lines of a regular file, which then counts as read. Throws for a binary file.
std::string read_text(const std::string& path, const struct stat& status, const LineRange& range);

}  // namespace raider
