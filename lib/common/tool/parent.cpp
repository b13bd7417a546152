#include "common/tool/parent.h"

#include <sys/wait.h>
#include <unistd.h>

#include "common/descendants.h"

namespace raider {

void become_parent() {
  adopt_orphans();
  ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
}

void reap_children(const std::function<bool(pid_t)>& claim) {
  while (true) {
    siginfo_t info{};
    if (::waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return;
    if (!claim(info.si_pid)) ::waitpid(info.si_pid, nullptr, 0);
  }
}

}  // namespace raider
