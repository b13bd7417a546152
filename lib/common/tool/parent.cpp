#include "common/tool/parent.h"

#include <sys/wait.h>
#include <unistd.h>

#include "common/os/descendants.h"

namespace raider {

void become_parent() {
  adopt_orphans();
  ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
}

std::map<std::string, std::optional<std::string>> unattended_environment() {
  return {{"RAIDER_CONTEXT", std::nullopt},
          {"RAIDER_KEYS_FD", std::nullopt},
          {"RAIDER_STATE_DIR", std::nullopt},
          {"TERM", "dumb"},
          {"PAGER", "cat"},
          {"GIT_PAGER", "cat"},
          {"EDITOR", "false"},
          {"VISUAL", "false"},
          {"GIT_EDITOR", "true"},
          {"GIT_SEQUENCE_EDITOR", "true"},
          {"GIT_TERMINAL_PROMPT", "0"},
          {"SSH_ASKPASS_REQUIRE", "never"}};
}

void reap_children(const std::function<bool(pid_t)>& claim) {
  while (true) {
    siginfo_t info{};
    if (::waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return;
    if (!claim(info.si_pid)) ::waitpid(info.si_pid, nullptr, 0);
  }
}

}  // namespace raider
