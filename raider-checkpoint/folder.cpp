#include "folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <memory>

#include "common/os/error.h"
#include "common/os/random.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr int safely = O_NOFOLLOW | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;

const char* last_name(const std::string& path) { return path.c_str() + (path.rfind('/') + 1); }

Fd create_in(int folder, const char* name, mode_t mode) {
  Fd fd(::openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | safely, 0600));
  if (!fd) throw SysError("cannot create '{}'", name);
  ::fchmod(fd.get(), mode & 0777);  // not every file system has modes
  return fd;
}

struct CloseDirectory {
  void operator()(DIR* directory) const { ::closedir(directory); }
};
using Directory = std::unique_ptr<DIR, CloseDirectory>;

Directory open_directory(int folder, const std::string& path) {
  const int fd = ::openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  Directory directory(fd < 0 ? nullptr : ::fdopendir(fd));
  if (!directory) throw SysError("cannot list '{}'", path);
  return directory;
}

const dirent* next_name(const Directory& directory) {
  while (const dirent* item = ::readdir(directory.get()))
    if (const std::string_view name = item->d_name; name != "." && name != "..") return item;
  return nullptr;
}

}  // namespace

Folder::Folder(const std::string& path)
    : path_(path), root_(Fd::open(path, O_PATH | O_DIRECTORY)) {}

int Folder::folder_at(std::string_view path, Missing missing) {
  if (path.empty()) return root_.get();
  if (recent_ && path == recent_path_) return recent_.get();
  Fd folder;
  for (const std::string& name : split(path, '/')) {
    const int parent = folder ? folder.get() : root_.get();
    if (missing == Missing::is_made && ::mkdirat(parent, name.c_str(), 0777) != 0 &&
        errno != EEXIST)
      throw SysError("cannot create the directory '{}'", path);
    Fd child(::openat(parent, name.c_str(), O_PATH | O_DIRECTORY | safely));
    if (!child) throw SysError("cannot open '{}'", path);
    folder = std::move(child);
  }
  recent_path_ = path;
  recent_ = std::move(folder);
  return recent_.get();
}

int Folder::parent_at(std::string_view path, Missing missing) {
  const std::size_t slash = path.rfind('/');
  return folder_at(path.substr(0, slash == std::string_view::npos ? 0 : slash), missing);
}

Entry Folder::look_at(const std::string& path) {
  try {
    struct stat status{};
    if (::fstatat(parent_at(path), last_name(path), &status, AT_SYMLINK_NOFOLLOW) != 0)
      throw SysError("cannot look at '{}'", path);
    return Entry::from(status);
  } catch (const SysError& error) {
    if (error.code() == ENOENT || error.code() == ENOTDIR) return {};
    throw;
  }
}

Entry Folder::look_for(const std::string& path, const Entry& known) {
  Entry entry = look_at(path);
  if (!known.is_opaque || !entry.is_folder() || entry.inode != known.inode ||
      birth_of(path) != known.modified)
    return entry;
  entry.is_opaque = true;
  entry.modified = known.modified;
  entry.size = known.size == 0 ? 0 : count_names(path, 1);
  return entry;
}

std::uint64_t Folder::birth_of(const std::string& path) {
  struct statx status{};
  if (::statx(parent_at(path), last_name(path), AT_SYMLINK_NOFOLLOW, STATX_BTIME, &status) != 0 ||
      (status.stx_mask & STATX_BTIME) == 0)
    return 0;
  return nanoseconds_of(status.stx_btime);
}

std::size_t Folder::count_names(const std::string& path, std::size_t limit) {
  const Directory directory = open_directory(folder_at(path), path);
  std::size_t count = 0;
  while (count < limit && next_name(directory) != nullptr) ++count;
  return count;
}

void Folder::list(const std::string& path,
                  const std::function<void(std::string_view, const Entry&)>& take) {
  const int folder = folder_at(path);
  list_names(path, [&](const char* name, bool /*may_be_folder*/) {
    struct stat status{};
    if (::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0) take(name, Entry::from(status));
  });
}

void Folder::list_names(const std::string& path,
                        const std::function<void(const char*, bool)>& take) {
  const Directory directory = open_directory(folder_at(path), path);
  while (const dirent* item = next_name(directory))
    take(item->d_name, item->d_type == DT_DIR || item->d_type == DT_UNKNOWN);
}

Fd Folder::open(const std::string& path) {
  Fd fd(::openat(parent_at(path), last_name(path), O_RDONLY | safely));
  if (!fd) throw SysError("cannot read '{}'", path);
  return fd;
}

std::string Folder::read(const std::string& path, const Entry& entry) {
  if (entry.is_link()) {
    std::array<char, PATH_MAX> target;
    const ssize_t size =
        ::readlinkat(parent_at(path), last_name(path), target.data(), target.size());
    if (size < 0) throw SysError("cannot read the link '{}'", path);
    return {target.data(), static_cast<std::size_t>(size)};
  }
  if (!S_ISREG(entry.mode)) throw Error("cannot read '{}': not a regular file", path);
  return read_all(open(path).get(), entry.size + MiB, path);
}

void Folder::write(const std::string& path, const Entry& entry, std::string_view content) {
  replace(path, [&](int parent, const char* name) {
    if (!entry.is_link())
      write_all(create_in(parent, name, entry.mode).get(), content);
    else if (::symlinkat(std::string(content).c_str(), parent, name) != 0)
      throw SysError("cannot link");
  });
}

void Folder::replace(const std::string& path, const std::function<void(int, const char*)>& make) {
  const int parent = parent_at(path, Missing::is_made);
  const std::string temporary = ".raider-" + random_hex(12);
  try {
    make(parent, temporary.c_str());
    if (::renameat(parent, temporary.c_str(), parent, last_name(path)) != 0)
      throw SysError("cannot replace");
  } catch (const SysError& error) {
    ::unlinkat(parent, temporary.c_str(), 0);
    throw SysError(error.code(), "cannot write '{}'", path);
  }
}

void Folder::move(const std::string& from, const std::string& to) {
  const Fd source = Fd::duplicate(parent_at(from));
  if (look_at(to).exists()) throw SysError(EEXIST, "cannot move '{}' to '{}'", from, to);
  if (::renameat(source.get(), last_name(from), parent_at(to, Missing::is_made), last_name(to)) !=
      0)
    throw SysError("cannot move '{}' to '{}'", from, to);
  recent_.close();
}

bool Folder::link_to(const std::string& path, const std::string& outside) {
  return ::linkat(parent_at(path), last_name(path), AT_FDCWD, outside.c_str(), 0) == 0;
}

void Folder::set_file_mode(const std::string& path, mode_t mode, bool is_news) {
  const Entry entry = look_at(path);
  if (!entry.is_link() && (entry.mode & 0777) != (mode & 0777) &&
      ::fchmodat(parent_at(path), last_name(path), mode & 0777, 0) != 0)
    throw SysError("cannot change the mode of '{}'", path);
  if (is_news) ::utimensat(parent_at(path), last_name(path), nullptr, AT_SYMLINK_NOFOLLOW);
}

Fd Folder::create(const std::string& path, mode_t mode) {
  return create_in(parent_at(path, Missing::is_made), last_name(path), mode);
}

void Folder::make_folder(const std::string& path) { folder_at(path, Missing::is_made); }

void Folder::set_folder_mode(const std::string& path, mode_t mode) {
  const int folder = folder_at(path);
  struct stat status{};
  if (::fstat(folder, &status) != 0 || ::chmod(fmt::format("/proc/self/fd/{}", folder).c_str(),
                                               (status.st_mode & 07000) | (mode & 0777)) != 0)
    throw SysError("cannot change the mode of '{}'", path);
}

void Folder::remove(const std::string& path, const Entry& entry) {
  if (::unlinkat(parent_at(path), last_name(path), entry.is_folder() ? AT_REMOVEDIR : 0) != 0)
    throw SysError("cannot remove '{}'", path);
}

void copy_bytes(const Fd& from, const Fd& to) {
  ssize_t sent = 1;
  while (sent > 0) sent = ::sendfile(to.get(), from.get(), nullptr, 1024 * MiB);
  if (sent < 0) throw SysError("cannot copy");
}

}  // namespace raider
