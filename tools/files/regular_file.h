#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

namespace raider {

/// Empty if nothing is at `path`. Throws for a directory, FIFO, socket or device, without opening
/// it.
std::optional<struct stat> regular_file_status(const std::string& path);

/// Throws the error for a missing file, with a sibling that may have been meant.
[[noreturn]] void throw_missing(const std::string& path, const std::string& root);

}  // namespace raider
