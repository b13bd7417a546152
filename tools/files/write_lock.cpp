#include "write_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr double max_seconds_for_file = 10;
constexpr double max_seconds_for_directory = 2;
constexpr useconds_t pause_microseconds = 1000;

/// False at the deadline. Where the file system has no locks, it goes on without.
bool lock_before(const Fd& file, double deadline) {
  while (::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (steady_seconds() > deadline) return false;
    ::usleep(pause_microseconds);
  }
  return true;
}

bool is_still_at(const Fd& file, const std::string& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.get(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

Fd lock_for_writing(const std::string& path) {
  const double deadline = steady_seconds() + max_seconds_for_file;
  while (is_regular_file(path)) {
    Fd file = Fd::open(path, O_RDONLY | O_NONBLOCK);
    if (!lock_before(file, deadline) || steady_seconds() > deadline)
      throw Error("'{}' is locked by another program", path);
    // The last holder may have renamed a new file over this one.
    if (is_still_at(file, path)) return file;
  }
  return {};
}

void create_file(const std::string& path, std::string_view bytes) {
  make_directories(parent_of(path));
  const Fd directory(::open(parent_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A lock that lasts longer is not ours: `flock . make` holds one, and must not stop us.
  lock_before(directory, steady_seconds() + max_seconds_for_directory);
  if (exists(path))
    throw Error("'{}' was just created by somebody else\nhint: read it first", path);
  write_atomically(path, bytes);
}

}  // namespace raider
