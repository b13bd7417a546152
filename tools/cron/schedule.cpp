#include "schedule.h"

#include <fcntl.h>

#include <array>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/tool/call.h"

namespace raider {
namespace {

std::string line_path(const std::string& id) {
  return state_path(StateScope::process, id + ".line").value();
}

}  // namespace

std::string Schedule::line() const {
  std::tm fields{};
  std::array<char, 32> time{};
  std::strftime(time.data(), time.size(), "%F %R", ::localtime_r(&next, &fields));
  return fmt::format("{}: '{}', {}, next at {}: {}", id, one_line(expression, 100),
                     is_recurring ? "recurring" : "one-shot", time.data(), one_line(prompt, 100));
}

void Schedule::publish() const { write_atomically(line_path(id), line(), 0600); }

std::string published_line(const std::string& id) {
  // A sandboxed command can write in that folder, and must not lead us out of it.
  const Fd file(::open(line_path(id).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  return file ? read_all(file.get(), MiB, "the schedule") : id;
}

}  // namespace raider
