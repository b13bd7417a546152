#include "front/pipe_writers.h"

#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

std::set<std::string> our_lineage() {
  std::set<std::string> lineage;
  for (pid_t pid = ::getpid(); lineage.insert(std::to_string(pid)).second;)
    pid = stat_of_process(pid).value_or(ProcessStat{}).parent;
  return lineage;
}

bool writes_to(const std::string& pid, const std::string& pipe) {
  const std::string folder = fmt::format("/proc/{}/fd/", pid);
  try {
    for (const std::string& fd : list_directory(folder)) {
      const std::string link = folder + fd;
      struct stat status{};
      // Following a link could hang on a dead network mount.
      if (link_target(link) == pipe && ::lstat(link.c_str(), &status) == 0 &&
          (status.st_mode & S_IWUSR) != 0)
        return true;
    }
  } catch (const Error&) {
    return false;  // another user's
  }
  return false;
}

}  // namespace

bool has_producer(int fd) {
  const std::string pipe = link_target(fmt::format("/proc/self/fd/{}", fd));
  if (pipe.empty() || pipe.starts_with("socket:")) return false;
  const std::set<std::string> lineage = our_lineage();
  for (const std::string& pid : list_directory("/proc"))
    if (parse_integer(pid) && !lineage.contains(pid) && writes_to(pid, pipe)) return true;
  return false;
}

}  // namespace raider
