#include "stages/given_file.h"

#include <fcntl.h>

#include "common/os/fd.h"
#include "common/os/files.h"

namespace raider {

std::string read_given_file(const std::string& path, std::size_t limit) {
  if (!path.starts_with("/dev/fd/") && !path.starts_with("/proc/self/fd/"))
    return read_file(path, limit);
  return read_all(Fd::open(path, O_RDONLY).get(), limit, path);
}

}  // namespace raider
