#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace raider {

/// Makes this process the parent of every orphan below it, so that none escapes, even by setsid.
void adopt_orphans();

/// All processes below `pid`, parents first.
std::vector<pid_t> descendants_of(pid_t pid);

/// Kills and reaps everything below this process. With a grace period, TERM goes first.
/// Comes last: it takes the exit status from any Child that is still alive.
void end_descendants(double grace_seconds = 0);

struct ProcessStat {
  std::string name;
  pid_t parent = 0;
  bool is_asleep = false;
};

/// Reads /proc/PID/stat. There is none if the process has ended, or is hidden from us.
std::optional<ProcessStat> stat_of_process(pid_t pid);

}  // namespace raider
