#include "input/history.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view line_break = "\u2028";
constexpr off_t recalled_bytes = 512 * KiB;
constexpr std::size_t longest_entry = 64 * KiB;

/// Closed where there is no home, or where the user has linked the file to /dev/null.
Fd open_history() {
  const auto home = get_env("HOME");
  if (!home) return {};
  const std::string path = join_path(*home, ".raider_history");
  Fd file = Fd::open(path, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK, 0600);
  struct stat status{};
  if (::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  if ((status.st_mode & 077) != 0 && ::fchmod(file.get(), 0600) != 0)
    throw SysError("cannot make '{}' private", path);
  return file;
}

}  // namespace

std::vector<std::string> read_history() {
  const Fd file = open_history();
  if (!file) return {};
  const off_t start = std::max<off_t>(::lseek(file.get(), 0, SEEK_END) - recalled_bytes, 0);
  ::lseek(file.get(), start, SEEK_SET);
  const std::string bytes = read_all(file.get(), 2 * recalled_bytes, "the history");
  const std::size_t first = start == 0 ? 0 : std::min(bytes.find('\n'), bytes.size());
  std::vector<std::string> entries = split(plain_text(without_bom(bytes.substr(first))), '\n');
  for (std::string& entry : entries) entry = replace_all(entry, line_break, "\n");
  return entries;
}

void append_to_history(std::string_view entry) {
  const Fd file = open_history();
  if (!file || entry.size() > longest_entry) return;
  char last = '\n';
  const bool is_in_line =
      ::pread(file.get(), &last, 1, ::lseek(file.get(), 0, SEEK_END) - 1) == 1 && last != '\n';
  write_all(file.get(), (is_in_line ? "\n" : "") + replace_all(entry, "\n", line_break) + '\n');
}

}  // namespace raider
