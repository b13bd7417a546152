#include "runs/logs.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <map>

#include "common/os/error.h"
#include "common/os/files.h"
#include "names.h"

namespace raider {
namespace {

constexpr std::string_view mark_start = "[hall] raider ";

/// Of a log without a size limit, only the end is searched.
std::string tail_of(const std::string& path) {
  constexpr auto size = static_cast<off_t>(16 * MiB);
  if (!is_regular_file(path)) return "";
  const Fd file = Fd::open(path, O_RDONLY | O_NOFOLLOW);
  ::lseek(file.get(), -size, SEEK_END);
  return read_all(file.get(), 2 * size, path);
}

}  // namespace

Fd open_log(const std::string& path) {
  return Fd::open(path, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW, 0600);
}

bool rotate_log(const std::string& path, std::size_t max_size) {
  struct stat status{};
  return max_size != 0 && ::stat(path.c_str(), &status) == 0 &&
         static_cast<std::size_t>(status.st_size) >= max_size &&
         std::rename(path.c_str(), (path + ".1").c_str()) == 0;
}

std::string log_mark(const std::string& id, std::string_view text) {
  return fmt::format("{}{} {}\n", mark_start, id, text);
}

std::string log_of_run(const Layout& layout, const std::string& id) {
  const auto parsed = RunId::parse(id);
  if (!parsed) throw Error("'{}' is no run id", one_line(id, 100));
  const std::string path = layout.slot_log(parsed->slot);
  const std::string log = tail_of(path + ".1") + tail_of(path);
  const std::string own = std::string(mark_start) + id + ' ';
  std::string part;
  for (std::size_t at = log.find(own), end = 0;
       at != std::string::npos && (end = log.find('\n', at)) != std::string::npos; at = end + 1) {
    const std::string_view line = std::string_view(log).substr(at, end + 1 - at);
    if (line.starts_with(own) || !line.starts_with(mark_start)) part += line;
    if (line.starts_with(own) && line != log_mark(id, "started")) break;
  }
  return part;
}

void prune_events(const Layout& layout, const std::string& slot, std::size_t count,
                  const std::function<bool(const std::string& id)>& is_running) {
  if (count == 0) return;
  std::map<std::pair<long, long>, std::string> by_age;
  for (const std::string& name : list_directory(layout.logs()))
    if (const auto id = RunId::parse(name.substr(0, name.rfind(".events.jsonl")));
        id && id->slot == slot)
      by_age[{id->seconds, id->count}] = id->text();
  for (; by_age.size() > count; by_age.erase(by_age.begin()))
    if (const std::string& id = by_age.begin()->second; !is_running(id))
      ::unlink(layout.events(id).c_str());
}

}  // namespace raider
