#include "schedule.h"

#include <fcntl.h>

#include "common/os/clock.h"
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
  return fmt::format("{}: '{}', {}, next at {}: {}", id, one_line(expression, 100),
                     is_recurring ? "recurring" : "one-shot", local_time_text(next, "%F %R"),
                     one_line(prompt, 100));
}

void Schedule::publish() const { write_atomically(line_path(id), line(), 0600); }

std::string published_line(const std::string& id) {
  // A sandboxed command can write in that folder, and must not lead us out of it.
  const Fd file(::open(line_path(id).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  return file ? read_all(file.get(), MiB, "the schedule") : id;
}

}  // namespace raider
