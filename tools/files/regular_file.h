#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

namespace raider {

/// Empty if nothing is at `path`. Throws for a directory, FIFO, socket or device, without opening
/// it.
std::optional<struct stat> regular_file_status(const std::string& path);

}  // namespace raider
