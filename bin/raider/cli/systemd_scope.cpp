#include "cli/systemd_scope.h"

#include <fcntl.h>

#include <cstdlib>

#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr const char* handover_variable = "RAIDER_ARGUMENTS_FD";

std::vector<std::string> in_scope(const std::string& program) {
  const auto percent = [](const char* property, const char* variable, int fallback, int lowest) {
    return fmt::format("--property={}={}%", property, env_number(variable, fallback, lowest, 100));
  };
  return {"systemd-run",
          "--user",
          "--scope",
          "--quiet",
          "--slice=app-loadguard.slice",
          "--property=OOMPolicy=continue",
          percent("MemoryHigh", "LOADGUARD_MEMORY_HIGH", 30, 1),
          percent("MemoryMax", "LOADGUARD_MEMORY_MAX", 40, 1),
          percent("MemorySwapMax", "LOADGUARD_MEMORY_SWAP_MAX", 10, 0),
          fmt::format("--property=CPUWeight={}", env_number("LOADGUARD_CPU_WEIGHT", 50, 1, 10'000)),
          "--",
          program};
}

/// Tried with another program first: after the exec there is no way back.
std::optional<std::string> obstacle() {
  try {
    const Captured trial = capture({.argv = in_scope("true")}, {}, {.seconds = 5});
    return trial.ok() ? std::nullopt : std::optional("systemd-run " + trial.problem());
  } catch (const SysError& error) {
    return error.what();
  }
}

Arguments take_arguments(const std::string& number) {
  ::unsetenv(handover_variable);
  const Fd fd(static_cast<int>(parse_integer(number).value_or(-1)));
  const std::string bytes = read_all(fd.get(), 16 * MiB, "the arguments");
  Arguments arguments;
  for (const char* word = bytes.c_str(); word < bytes.c_str() + bytes.size();)
    word += arguments.emplace_back(word).size() + 1;
  return arguments;
}

}  // namespace

Arguments enter_systemd_scope_if_asked(const Arguments& arguments) {
  if (const auto number = get_env(handover_variable)) return take_arguments(*number);
  if (!env_flag("LOADGUARD_CONFINE") || env_flag("LOADGUARD_CONFINED")) return arguments;
  if (const auto problem = obstacle()) {
    warn("running without the limits of LOADGUARD_CONFINE: " + *problem);
    ::unsetenv("LOADGUARD_CONFINE");  // or every subagent would try again
    return arguments;
  }
  std::string bytes;
  for (const std::string& word : arguments) bytes.append(word) += '\0';
  const Fd handover = Fd::in_memory(bytes);
  ::fcntl(handover.get(), F_SETFD, 0);
  ::setenv(handover_variable, std::to_string(handover.get()).c_str(), 1);
  ::setenv("LOADGUARD_CONFINED", "1", 1);
  exec(in_scope(real_path("/proc/self/exe")));
}

}  // namespace raider
