#include "common/os/descendants.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr double kill_patience_seconds = 2;

void append_children(pid_t pid, std::vector<pid_t>& found) {
  try {
    const std::string tasks = fmt::format("/proc/{}/task", pid);
    for (const std::string& task : list_directory(tasks))
      for (const std::string& word :
           split(read_file(fmt::format("{}/{}/children", tasks, task)), ' '))
        if (const auto child = parse_integer(word)) found.push_back(static_cast<pid_t>(*child));
  } catch (const Error&) {
    return;  // it ended meanwhile
  }
}

/// Returns whether any child is left.
bool reap() {
  pid_t pid = 0;
  while ((pid = ::waitpid(-1, nullptr, WNOHANG)) > 0) {
  }
  return pid == 0;
}

void signal_all(int signal) {
  for (const pid_t pid : descendants_of(::getpid())) ::kill(pid, signal);
}

}  // namespace

void adopt_orphans() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

std::vector<pid_t> descendants_of(pid_t pid) {
  std::vector<pid_t> found;
  append_children(pid, found);
  for (std::size_t i = 0; i < found.size(); ++i) append_children(found[i], found);
  return found;
}

void end_descendants(double grace_seconds) {
  const double deadline = steady_seconds() + grace_seconds;
  if (grace_seconds > 0 && reap()) signal_all(SIGTERM);
  // Again and again, since they may fork meanwhile; not for ever, since one may be another user's.
  while (reap() && steady_seconds() < deadline + kill_patience_seconds) {
    if (steady_seconds() >= deadline) signal_all(SIGKILL);
    ::poll(nullptr, 0, 1);
  }
}

std::optional<ProcessStat> stat_of_process(pid_t pid) try {
  // "ID (NAME) STATE PARENT ...", where the name may hold anything.
  const std::string stat = read_file(fmt::format("/proc/{}/stat", pid));
  const std::size_t start = stat.find('(') + 1;
  const std::size_t end = stat.rfind(')');
  return ProcessStat{stat.substr(start, end - start), std::stoi(stat.substr(end + 3)),
                     stat.at(end + 2) == 'S'};
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace raider
