// raider-hook: runs one hook under raider-supervise, whose results have no room for an exit
// status and two streams. It takes {argv, input, env_file} and prints `hook.exited`. Given
// {env_script} instead, it prints the variables that this script sets.
#include <unistd.h>

#include <csignal>

#include "common/json/jsonl.h"
#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/raider/program.h"
#include "env_file.h"

using namespace raider;

namespace {

constexpr std::size_t max_output = 4 * MiB;
/// The supervisor has the real limit, and ends our whole process group at it.
constexpr double no_time_limit = 1e9;

/// A script's `kill 0` reaches us too, and must not cost its answer.
void heed_only_the_supervisor() {
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = [](int signal, siginfo_t* from, void*) {
    if (from->si_pid == ::getppid()) ::_exit(128 + signal);
  };
  ::sigaction(SIGTERM, &action, nullptr);
}

Json run_hook(const Json& order) {
  try {
    if (order.has("env_script"))
      return Json::object(
          {{"exit", 0}, {"variables", variables_set_by(order["env_script"].text())}});
    Command command{
        .argv = order["argv"].strings(),
        .environment = {{"RAIDER_CONTEXT", {}}, {"RAIDER_STATE_DIR", {}}, {"CLAUDE_ENV_FILE", {}}},
        .group = Group::ours};
    std::optional<TempDirectory> folder;
    const std::string env_file =
        order["env_file"].flag() ? folder.emplace("raider-env").path() + "/env.sh" : "";
    if (folder) {
      write_atomically(env_file, "");
      command.environment["CLAUDE_ENV_FILE"] = env_file;
    }
    const Captured run =
        capture(command, order["input"].dump() + '\n', {no_time_limit, max_output});
    if (run.overflowed)
      return Json::object(
          {{"problem", "it printed more than " + size_text(max_output)}, {"lost", true}});
    Json exited =
        Json::object({{"exit", run.status.shell_code()}, {"stdout", run.out}, {"stderr", run.err}});
    return exited.set_if_any("env_script", read_file_if_exists(env_file, max_output));
  } catch (const Error& error) {
    return Json::object({{"problem", error.what()}});
  }
}

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments&) {
    heed_only_the_supervisor();
    LineBuffer input;
    std::optional<std::string_view> line;
    while (!line && input.fill(STDIN_FILENO)) line = input.next();
    Json exited = run_hook(Json::parse(line.value_or("")));
    write_record(STDOUT_FILENO, exited.set("type", "hook.exited"));
    write_record(STDOUT_FILENO, record("tool.result", {{"status", "succeeded"}, {"content", ""}}));
    return Exit::ok;
  });
}
