#include "common/os/late_output.h"

#include <algorithm>
#include <set>

#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr double first_pause_seconds = 0.004;
constexpr double max_seconds = 0.5;

std::string file_of(const std::string& process, int fd) {
  return link_target(fmt::format("/proc/{}/fd/{}", process, fd));
}

/// A shell gives /dev/null to what it starts in the background, so such a process is no filter.
bool is_idle(const std::string& process) {
  const std::optional<ProcessStat> stat = stat_of_process(std::stoi(process));
  return stat && stat->is_asleep && file_of(process, 0) == "/dev/null";
}

/// Writers that cannot be seen do not count as idle.
bool are_writers_idle(const std::vector<int>& pipes) try {
  std::set<std::string> names;
  for (const int pipe : pipes) names.insert(file_of("self", pipe));
  names.erase("");
  std::vector<std::string> writers = list_directory("/proc");
  std::erase_if(writers, [&](const std::string& process) {
    return !parse_integer(process) ||
           !(names.contains(file_of(process, 1)) || names.contains(file_of(process, 2)));
  });
  return !writers.empty() && std::ranges::all_of(writers, is_idle);
} catch (const Error&) {
  return false;
}

}  // namespace

LateOutput::LateOutput(Poller& poller, const std::vector<int>& pipes, Poller::Callback on_end)
    : poller_(poller), pipes_(pipes), on_end_(std::move(on_end)) {
  look_again();
}

void LateOutput::look_again() {
  const double pause =
      std::min(first_pause_seconds + (waited_seconds_ / 2), max_seconds - waited_seconds_);
  waited_seconds_ += pause;
  timer_ = poller_.after(pause, [this] {
    if (waited_seconds_ < max_seconds && !are_writers_idle(pipes_)) return look_again();
    const Poller::Callback on_end = std::move(on_end_);
    on_end();
  });
}

}  // namespace raider
