#include "common/os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <tuple>

#include "common/os/directory.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/paths.h"
#include "common/os/random.h"
#include "common/os/signals.h"

namespace raider {
namespace {

mode_t mode_of(const std::string& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? status.st_mode : 0;
}

std::string link_to(const Fd& file) { return fmt::format("/proc/self/fd/{}", file.get()); }

bool give_name(const Fd& file, const std::string& path) {
  return ::linkat(AT_FDCWD, link_to(file).c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

// Not nftw(3), which stops at a read-only folder, such as those of Go's module cache.
void remove_entry(int parent, const std::string& name) {
  if (::unlinkat(parent, name.c_str(), 0) == 0 || errno != EISDIR) return;
  if (::unlinkat(parent, name.c_str(), AT_REMOVEDIR) == 0) return;
  const Fd folder(::openat(parent, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  std::ignore = ::chmod(link_to(folder).c_str(), S_IRWXU);
  if (const auto entries = entries_of(link_to(folder)))
    for (const DirectoryEntry& entry : *entries) remove_entry(folder.get(), entry.name);
  ::unlinkat(parent, name.c_str(), AT_REMOVEDIR);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  const Fd fd = Fd::open(path, O_RDONLY | O_NONBLOCK);  // a FIFO must not hold up the open
  struct stat status{};
  if (::fstat(fd.get(), &status) != 0 || !S_ISREG(status.st_mode))
    throw Error("cannot read '{}': not a regular file", path);
  if (static_cast<std::size_t>(status.st_size) > limit)
    throw Error("'{}' is larger than {}", path, size_text(limit));
  return read_all(fd.get(), limit, fmt::format("'{}'", path));
}

std::optional<std::string> read_file_if_exists(const std::string& path, std::size_t limit) {
  if (::access(path.c_str(), F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
    return std::nullopt;
  return read_file(path, limit);
}

void write_atomically(const std::string& path, std::string_view content, mode_t mode) {
  const HeldSignals held;
  const std::string temporary = join_path(parent_of(path), ".raider-" + random_hex(12));
  const mode_t old_mode = mode_of(path);
  const auto fill = [&](const Fd& fd) {
    write_all(fd.get(), content);
    if ((old_mode != 0 && ::fchmod(fd.get(), old_mode & 07777) != 0) || ::fdatasync(fd.get()) != 0)
      throw SysError("cannot flush");
  };
  if (old_mode != 0) mode = 0600;
  try {
    // It gets a name only when it is whole, so that a kill leaves no stump. Not every file system
    // can do that.
    const Fd nameless(::open(parent_of(path).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    if (nameless) fill(nameless);
    if (!nameless || !give_name(nameless, temporary))
      fill(Fd::open(temporary, O_WRONLY | O_CREAT | O_EXCL, mode));
    if (::rename(temporary.c_str(), path.c_str()) != 0) throw SysError("cannot replace");
  } catch (const SysError& error) {
    ::unlink(temporary.c_str());
    throw SysError(error.code(), "cannot write '{}'", path);
  }
}

void make_directories(const std::string& path, mode_t mode) {
  if (is_directory(path)) return;
  if (const std::string parent = parent_of(path); !exists(parent) && parent != path)
    make_directories(parent, mode);
  if (::mkdir(path.c_str(), mode) == 0) return;
  const int code = errno;
  if (!is_directory(path)) throw SysError(code, "cannot create the directory '{}'", path);
}

void remove_tree(const std::string& path) noexcept { remove_entry(AT_FDCWD, path); }

std::vector<std::string> list_directory(const std::string& path) {
  auto entries = entries_of(path);
  if (!entries && (errno == ENOENT || errno == ENOTDIR)) return {};
  if (!entries) throw SysError("cannot list '{}'", path);
  std::vector<std::string> names;
  for (DirectoryEntry& entry : *entries) names.push_back(std::move(entry.name));
  std::ranges::sort(names);
  return names;
}

bool is_directory(const std::string& path) { return S_ISDIR(mode_of(path)); }
bool is_regular_file(const std::string& path) { return S_ISREG(mode_of(path)); }
bool is_socket(const std::string& path) { return S_ISSOCK(mode_of(path)); }

bool is_executable(const std::string& path) {
  return is_regular_file(path) && ::access(path.c_str(), X_OK) == 0;
}

bool exists(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0;
}

std::string temporary_root() { return absolute_path(get_env("TMPDIR").value_or("/tmp")); }

TempDirectory::TempDirectory(std::string_view prefix) : TempDirectory(prefix, random_hex(8)) {}

TempDirectory::TempDirectory(std::string_view prefix, std::string_view suffix)
    : path_(fmt::format("{}/{}-{}", temporary_root(), prefix, suffix)) {
  if (::mkdir(path_.c_str(), 0700) != 0)
    throw SysError("cannot create a temporary directory in '{}'", parent_of(path_));
}

}  // namespace raider
