#include "sandbox/lease.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/os/clock.h"

namespace raider {

Lease::Lease(const std::string& folder)
    : folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  // A command could lock the folder too, and must not hold us up for good.
  const double deadline = steady_seconds() + 2;
  while (::flock(folder_.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
         steady_seconds() < deadline)
    ::usleep(1000);
}

bool Lease::end_as_last() const {
  ::flock(folder_.get(), LOCK_UN);
  return ::flock(folder_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

}  // namespace raider
