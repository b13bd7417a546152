#include "regular_file.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

std::string stem_of(std::string_view name) { return lower_case(name.substr(0, name.find('.', 1))); }

}  // namespace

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

void throw_missing(const std::string& path, const std::string& root) {
  const std::string stem = stem_of(name_of(path));
  const std::string directory = parent_of(path);
  std::string guess;
  // The neighbours of an approved path outside the root are not ours to name.
  if (is_within(directory, root))
    for (const std::string& name : list_directory(directory))
      if (guess.empty() && stem_of(name) == stem) guess = fmt::format("; did you mean '{}'?", name);
  throw Error("'{}' does not exist\nhint: relative paths start at '{}'{}", path, root, guess);
}

}  // namespace raider
