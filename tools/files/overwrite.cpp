#include "overwrite.h"

#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/signals.h"

namespace raider {
namespace {

/// Whether a new file renamed over this one would differ from it in nothing but its content.
bool can_be_replaced(const std::string& path, const struct stat& status) {
  const std::string directory = parent_of(path);
  struct stat parent{};
  if (::stat(directory.c_str(), &parent) != 0 || ::access(directory.c_str(), W_OK) != 0)
    return false;
  const gid_t new_group = (parent.st_mode & S_ISGID) != 0 ? parent.st_gid : ::getegid();
  return status.st_nlink == 1 && status.st_uid == ::geteuid() && status.st_gid == new_group &&
         ::listxattr(path.c_str(), nullptr, 0) <= 0;
}

void write_at(const Fd& file, std::size_t offset, std::string_view bytes) {
  ::lseek(file.get(), static_cast<off_t>(offset), SEEK_SET);
  write_all(file.get(), bytes);
}

void cut_at(const Fd& file, std::size_t size) {
  if (::ftruncate(file.get(), static_cast<off_t>(size)) != 0) throw SysError("cannot truncate");
}

void write_in_place(const std::string& path, std::string_view old_bytes,
                    std::string_view new_bytes) {
  const HeldSignals held;
  const Fd file = Fd::open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
  const std::size_t common = std::min(old_bytes.size(), new_bytes.size());
  try {
    // The growth goes first: a full disk then shows before any old byte is touched.
    write_at(file, common, new_bytes.substr(common));
    write_at(file, 0, new_bytes.substr(0, common));
    if (::fdatasync(file.get()) != 0) throw SysError("cannot flush");
    cut_at(file, new_bytes.size());
  } catch (const SysError& error) {
    const auto reached = static_cast<std::size_t>(::lseek(file.get(), 0, SEEK_CUR));
    cut_at(file, old_bytes.size());
    write_at(file, 0, old_bytes.substr(0, reached));
    throw SysError(error.code(), "cannot write '{}'", path);
  }
}

}  // namespace

void overwrite(const std::string& path, const struct stat& status, std::string_view old_bytes,
               std::string_view new_bytes) {
  try {
    if (can_be_replaced(path, status)) return write_atomically(path, new_bytes);
  } catch (const SysError& error) {
    if (error.code() != EBUSY) throw;  // a mount point, as containers make of single files
  }
  write_in_place(path, old_bytes, new_bytes);
}

}  // namespace raider
