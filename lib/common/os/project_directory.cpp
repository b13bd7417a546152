#include "common/os/project_directory.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {

ProjectDirectory::ProjectDirectory(const std::string& root)
    : ProjectDirectory(Fd::open(root, O_PATH | O_DIRECTORY), root) {}

ProjectDirectory ProjectDirectory::create(const std::string& root) {
  ProjectDirectory directory = ProjectDirectory(root).create_folder(".raider");
  directory.write_gitignore();
  return directory;
}

ProjectDirectory ProjectDirectory::open(const std::string& root) {
  return ProjectDirectory(root).open_folder(".raider");
}

ProjectDirectory ProjectDirectory::create_folder(const std::string& name) const {
  const int code = ::mkdirat(fd_.get(), name.c_str(), 0777) == 0 ? 0 : errno;
  if (code != 0 && code != EEXIST)
    throw SysError(code, "cannot create the directory '{}'", path_of(name));
  return open_folder(name);
}

ProjectDirectory ProjectDirectory::open_folder(const std::string& name) const {
  return {open_entry(name, O_PATH | O_DIRECTORY, 0), path_of(name)};
}

// The deepest ignore file wins, and one that ignores itself outlasts `git clean` and `git stash
// -u`.
void ProjectDirectory::hide_from_git() const {
  constexpr std::string_view everything = "*\n";
  const Fd fd(::openat(fd_.get(), ".gitignore", O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  std::array<char, everything.size() + 1> start{};
  if (!fd || ::read(fd.get(), start.data(), start.size()) != std::ssize(everything) ||
      start.data() != everything)
    write_atomically(path_of(".gitignore"), everything);
}

Fd ProjectDirectory::open_file(const std::string& name, int flags, mode_t mode) const {
  Fd fd = open_entry(name, flags | O_NONBLOCK, mode);  // a FIFO must not hold up the open
  struct stat status{};
  if (::fstat(fd.get(), &status) != 0 || !S_ISREG(status.st_mode))
    throw Error("cannot use '{}': not a regular file", path_of(name));
  return fd;
}

bool ProjectDirectory::remove(const std::string& name) const {
  return ::unlinkat(fd_.get(), name.c_str(), 0) == 0;
}

std::string ProjectDirectory::path_of(const std::string& name) const {
  return join_path(path_, name);
}

Fd ProjectDirectory::open_entry(const std::string& name, int flags, mode_t mode) const {
  Fd fd(::openat(fd_.get(), name.c_str(), flags | O_NOFOLLOW | O_CLOEXEC | O_NOCTTY, mode));
  if (fd) return fd;
  const int code = errno;
  struct stat status{};
  if (code != EEXIST && ::fstatat(fd_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
      S_ISLNK(status.st_mode))
    throw Error("cannot use '{}': it is a symbolic link\nhint: remove the link", path_of(name));
  throw SysError(code, "cannot open '{}'", path_of(name));
}

void ProjectDirectory::write_gitignore() const {
  const std::string name = ".gitignore";
  if (::faccessat(fd_.get(), name.c_str(), F_OK, 0) == 0) return;
  Fd fd;
  try {
    fd = open_entry(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    write_all(fd.get(), "sessions/\nlib/\n/.gitignore\n");
  } catch (const SysError& error) {
    if (error.code() == EEXIST) return;
    if (fd) remove(name);  // an empty one would stay for good, and ignore nothing
    throw SysError(error.code(), "cannot write '{}'", path_of(name));
  }
}

}  // namespace raider
