#include "spool.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <utility>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/random.h"
#include "common/tool/call.h"

namespace raider {
namespace {

constexpr std::string_view prefix = "output-";
constexpr std::size_t max_files = 200;
constexpr std::size_t max_total_size = 256 * MiB;

std::string path_of(std::string_view name) {
  return state_path(StateScope::process, name).value_or("");
}

/// Removes the oldest files, so that one more stays within the limits.
void make_room() {
  std::multimap<double, std::pair<std::string, std::size_t>, std::greater<>> newest_first;
  for (const std::string& name : list_directory(path_of("")))
    if (struct stat status{};
        name.starts_with(prefix) && ::lstat(path_of(name).c_str(), &status) == 0)
      newest_first.emplace(seconds_of(status.st_mtim), std::pair(name, status.st_size));
  std::size_t count = 1;
  std::size_t total = Spool::max_size;
  for (const auto& [time, file] : newest_first) {
    total += file.second;
    if (++count > max_files || total > max_total_size) ::unlink(path_of(file.first).c_str());
  }
}

}  // namespace

void Spool::append(std::string_view bytes) {
  if (was_opened_) return write(bytes);
  start_ += bytes;
  if (start_.size() > short_size_) open();
}

void Spool::open() {
  if (std::exchange(was_opened_, true) || path_of("").empty()) return;
  make_room();
  const std::string name = fmt::format("{}{}", prefix, random_hex(6));
  file_ = Fd(::open(path_of(name).c_str(), O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600));
  if (file_) name_ = name;
  write(std::exchange(start_, {}));
}

void Spool::write(std::string_view bytes) {
  if (!file_ || size_ == max_size) return;
  std::string text(bytes.substr(0, max_size - size_));
  std::ranges::replace(text, '\0', ' ');  // read_file shows no binary file
  try {
    write_all(file_.get(), text);
    size_ += text.size();
  } catch (const SysError&) {
    ::unlink(path_of(std::exchange(name_, {})).c_str());
    file_.close();
  }
}

std::string Spool::content() const {
  if (!file_ || ::lseek(file_.get(), 0, SEEK_SET) != 0) return "";
  return read_all(file_.get(), 2 * max_size, "the output");
}

std::string Spool::whereabouts(const std::string& name) {
  struct stat status{};
  if (!name.starts_with(prefix) || ::lstat(path_of(name).c_str(), &status) != 0) return "";
  if (std::cmp_less(status.st_size, max_size)) return "All of the output is in " + path_of(name);
  return fmt::format("The first {} of the output are in {}", size_text(max_size), path_of(name));
}

}  // namespace raider
