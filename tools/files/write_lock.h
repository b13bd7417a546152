#pragma once

#include <string>

#include "common/os/fd.h"

namespace raider {

/// Keeps the file tools of every raider from the file at `path` for as long as the result is open.
/// It is not open if there is no file. Throws if another program holds the lock for too long.
Fd lock_for_writing(const std::string& path);

/// Creates a file with its directories. Throws if another writer was first.
void create_file(const std::string& path, std::string_view bytes);

}  // namespace raider
