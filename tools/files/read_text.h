#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

namespace raider {

struct LineRange {
  std::optional<std::size_t> offset;
  std::optional<std::size_t> limit;
};

/// The numbered lines of a regular file, as many as fit into `max_size` bytes. They then count as
/// read. Throws for a binary file.
std::string read_text(const std::string& path, const struct stat& status, const LineRange& range,
                      std::size_t max_size);

}  // namespace raider
