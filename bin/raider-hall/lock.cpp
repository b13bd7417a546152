#include "lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/error.h"
#include "common/os/files.h"

namespace raider {
namespace {

// A repository can ship any of these names as a link.
void make_private(const std::string& folder) {
  make_directories(folder, 0700);
  if (::fchmod(Fd::open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW).get(), 0700) != 0)
    throw SysError("cannot make '{}' private", folder);
}

}  // namespace

HallLock::HallLock(Layout layout) : layout_(std::move(layout)) {
  for (const auto& folder : {layout_.folder(), layout_.logs(), layout_.state(), layout_.missions()})
    make_private(folder);
  file_ = Fd::open(layout_.lock(), O_RDWR | O_CREAT | O_NOFOLLOW, 0600);
  const struct flock whole{.l_type = F_WRLCK};
  if (::fcntl(file_.get(), F_SETLK, &whole) != 0)
    throw LockedError("a Hall is running in '{}' already, as process {}\nhint: raider hall stop",
                      layout_.root, running_hall(layout_).value_or(0));
  if (const std::string ignore = layout_.folder() + "/.gitignore"; !exists(ignore))
    write_atomically(ignore, "*\n");
  remove_leftovers();
}

HallLock::~HallLock() { remove_leftovers(); }

void HallLock::remove_leftovers() const {
  ::unlink(layout_.socket().c_str());
  ::unlink(layout_.pid_file().c_str());
}

std::optional<pid_t> running_hall(const Layout& layout) {
  if (!exists(layout.lock())) return std::nullopt;
  struct flock whole{.l_type = F_WRLCK};
  if (::fcntl(Fd::open(layout.lock(), O_RDONLY | O_NOFOLLOW).get(), F_GETLK, &whole) != 0)
    throw SysError("cannot test the lock '{}'", layout.lock());
  return whole.l_type == F_UNLCK ? std::nullopt : std::optional(whole.l_pid);
}

}  // namespace raider
