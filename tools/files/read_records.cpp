// One line per read, appended to one file: reads that run at the same time need no lock.
#include "read_records.h"

#include <fcntl.h>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"

namespace raider {
namespace {

constexpr std::string_view log_name = "read-files";

std::string key_of(const std::string& path) { return fmt::format("\n{} ", Json(path).dump()); }

std::string by_time(const struct stat& status) {
  return fmt::format("size {} time {}.{}", status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

std::string by_content(std::string_view bytes) {
  return fmt::format("size {} hash {:x}", bytes.size(), std::hash<std::string_view>{}(bytes));
}

void append_to(const std::string& log, std::string_view text) {
  try {
    write_all(Fd::open(log, O_WRONLY | O_CREAT | O_APPEND, 0600).get(), text);
  } catch (const SysError& error) {
    throw SysError(error.code(), "cannot keep track of what was read, in '{}'", log);
  }
}

}  // namespace

void note_as_read(const std::string& path, const struct stat& status,
                  std::optional<std::string_view> bytes) {
  const auto log = state_path(StateScope::run, log_name);
  if (!log) return;
  try {
    append_to(*log, key_of(path) + (bytes ? by_content(*bytes) : by_time(status)));
  } catch (const SysError&) {
    return;  // a full disk must not fail a read; without the note, a later edit is refused
  }
}

void require_read(const std::string& path, const struct stat& status, std::string_view bytes) {
  const auto log = state_path(StateScope::run, log_name);
  if (!log) return;
  const std::string lines = read_file_if_exists(*log, 256 * MiB).value_or("");
  const std::string key = key_of(path);
  const std::size_t found = lines.rfind(key);
  if (found != std::string::npos) {
    const std::size_t start = found + key.size();
    const std::string noted = lines.substr(start, lines.find('\n', start) - start);
    if (noted == by_time(status) || noted == by_content(bytes)) return;
  }
  append_to(*log, "\n");  // on a full disk, reading it again would not help
  if (found == std::string::npos)
    throw Error("'{}' has not been read yet\nhint: read it with read_file first", path);
  throw Error("'{}' has changed since it was read\nhint: read it again first", path);
}

bool is_in_prompt(const CallContext& context, const std::string& path, const struct stat& status) {
  // Not the time of modification, which a rename or `cp -p` can set back.
  return is_among(path, context.all["known_files"].strings()) &&
         seconds_of(status.st_ctim) < context.all["known_since"].number();
}

}  // namespace raider
