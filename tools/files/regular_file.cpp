#include "regular_file.h"

#include "common/os/error.h"

namespace raider {

std::optional<struct stat> regular_file_status(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return std::nullopt;
    throw SysError("cannot use '{}'", path);
  }
  if (S_ISDIR(status.st_mode)) throw Error("'{}' is a directory (EISDIR)", path);
  if (!S_ISREG(status.st_mode)) throw Error("'{}' is not a regular file", path);
  return status;
}

}  // namespace raider
