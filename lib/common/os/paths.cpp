#include "common/os/paths.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <filesystem>
#include <vector>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr int max_symlinks = 40;

void push_reversed(std::vector<std::string>& stack, std::string_view path) {
  const std::vector<std::string> parts = split(path, '/');
  stack.insert(stack.end(), parts.rbegin(), parts.rend());
}

/// Whether the kernel can vouch for that in one walk. Asking name by name takes a walk for each.
bool exists_without_symlinks(const std::string& path) {
  const open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
  const auto fd =
      static_cast<int>(::syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how));
  return fd >= 0 && ::close(fd) == 0;
}

}  // namespace

std::string join_path(std::string_view directory, std::string_view path) {
  if (path.starts_with('/') || directory.empty()) return std::string(path);
  return fmt::format("{}{}{}", directory, directory.ends_with('/') ? "" : "/", path);
}

std::string parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string normal_path(std::string_view path) {
  std::string normal = std::filesystem::path(path).lexically_normal().string();
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal;
}

std::string absolute_path(std::string_view path) {
  if (path.starts_with('/')) return std::string(path);
  std::array<char, PATH_MAX> directory;
  if (::getcwd(directory.data(), directory.size()) == nullptr)
    throw SysError("cannot tell the current directory");
  return join_path(directory.data(), path);
}

// Not weakly_canonical: that leaves a dangling link alone, and a write would go through it.
std::string link_target(const std::string& path) {
  std::array<char, PATH_MAX> target;
  const ssize_t size = ::readlink(path.c_str(), target.data(), target.size());
  return {target.data(), size < 0 ? 0 : static_cast<std::size_t>(size)};
}

std::string real_path(std::string_view path) {
  if (path.find('\0') != std::string_view::npos) throw Error("a path cannot hold a NUL byte");
  if (path.size() >= PATH_MAX) throw SysError(ENAMETOOLONG, "cannot use '{}'", one_line(path, 60));
  std::string absolute = absolute_path(path);
  const bool is_normal = !contains(absolute, "//") && !contains(absolute + '/', "./");
  if (is_normal && !absolute.ends_with('/') && exists_without_symlinks(absolute)) return absolute;
  std::vector<std::string> ahead;
  push_reversed(ahead, absolute);
  std::string real = "/";
  for (int links = 0; !ahead.empty();) {
    const std::string part = std::move(ahead.back());
    ahead.pop_back();
    if (part == "..") real = parent_of(real);
    if (part == "." || part == "..") continue;
    std::string next = join_path(real, part);
    std::array<char, PATH_MAX> target;
    const ssize_t size = ::readlink(next.c_str(), target.data(), target.size());
    if (size < 0 && errno == ENAMETOOLONG) throw SysError("cannot resolve '{}'", path);
    if (size <= 0) {
      real = std::move(next);
      continue;
    }
    if (++links > max_symlinks) throw SysError(ELOOP, "cannot resolve '{}'", path);
    if (target[0] == '/') real = "/";
    push_reversed(ahead, {target.data(), static_cast<std::size_t>(size)});
  }
  return real;
}

bool is_within(std::string_view path, std::string_view directory) {
  if (directory.empty() || !path.starts_with(directory)) return false;
  return path.size() == directory.size() || directory == "/" || path[directory.size()] == '/';
}

std::string relative_to(std::string_view path, std::string_view directory) {
  if (!is_within(path, directory)) return std::string(path);
  if (path == directory) return ".";
  return std::string(path.substr(directory == "/" ? 1 : directory.size() + 1));
}

}  // namespace raider
