// One line per read, appended to one file: reads that run at the same time need no lock.
#include "common/tool/read_records.h"

#include <fcntl.h>

#include <algorithm>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"

namespace raider {
namespace {

std::optional<std::string> log_path() { return state_path(StateScope::conversation, "read-files"); }

std::string key_of(const std::string& path) { return fmt::format("\n{} ", Json(path).dump()); }

std::string by_time(const struct stat& status) {
  return fmt::format("{}@{}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::string by_content(std::string_view bytes) {
  return fmt::format("{}#{:x}", bytes.size(), std::hash<std::string_view>{}(bytes));
}

void append_to(const std::string& log, std::string_view text) {
  try {
    write_all(Fd::open(log, O_WRONLY | O_CREAT | O_APPEND, 0600).get(), text);
  } catch (const SysError& error) {
    throw SysError(error.code(), "cannot keep track of what was read, in '{}'", log);
  }
}

bool is_in_prompt(const CallContext& context, const std::string& path, const struct stat& status) {
  // Not the time of modification, which a rename or `cp -p` can set back.
  return is_among(path, context.all["known_files"].strings()) &&
         seconds_of(status.st_ctim) < context.all["known_since"].number();
}

bool cover_all(std::vector<SeenLines> ranges) {
  std::ranges::sort(ranges, {}, &SeenLines::first);
  std::size_t reached = 1;
  for (const SeenLines& range : ranges)
    if (range.first <= reached) reached = std::max(reached, range.end);
  return reached == SeenLines::to_the_end;
}

}  // namespace

void note_as_read(const std::string& path, const struct stat& status,
                  std::optional<std::string_view> bytes, SeenLines lines) {
  const auto log = log_path();
  if (!log) return;
  try {
    append_to(*log,
              fmt::format("{}{} {} {}", key_of(path), bytes ? by_content(*bytes) : by_time(status),
                          lines.first, lines.end));
  } catch (const SysError&) {
    return;  // a full disk must not fail a read; without the note, a later rewrite is refused
  }
}

void require_room_for_notes() {
  if (const auto log = log_path()) append_to(*log, "\n");
}

Seen what_was_seen(const CallContext& context, const std::string& path, const struct stat& status,
                   std::string_view bytes) {
  const auto log = log_path();
  if (!log || is_in_prompt(context, path, status)) return Seen::all;
  const std::string records = read_file_if_exists(*log, 256 * MiB).value_or("");
  const std::string key = key_of(path);
  if (!contains(records, key)) return Seen::nothing;

  const std::vector<std::string> versions{by_time(status), by_content(bytes)};
  const auto number = [](const std::string& text) {
    return static_cast<std::size_t>(parse_integer(text).value_or(1));
  };
  std::vector<SeenLines> ranges;
  for (std::size_t at = 0; (at = records.find(key, at)) != std::string::npos;) {
    at += key.size();
    const auto fields = split(records.substr(at, records.find('\n', at) - at), ' ');
    if (fields.size() == 3 && is_among(fields[0], versions))
      ranges.push_back({number(fields[1]), number(fields[2])});
  }
  if (ranges.empty()) return Seen::older_version;
  return cover_all(std::move(ranges)) ? Seen::all : Seen::part;
}

}  // namespace raider
