#include "shell.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/os/descendants.h"
#include "common/os/environment.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "common/tool/parent.h"
#include "load_guard.h"

namespace raider {
namespace {

Child spawn_bash(const std::string& command, const std::string& directory, int output, int errors) {
  become_parent();
  const Fd nothing = Fd::open("/dev/null", O_RDONLY);
  auto environment = unattended_environment();
  // Without it bash looks the user up, which is a fifth of its start.
  if (!get_env("SHELL")) environment["SHELL"] = "/bin/sh";
  // No start-up file changes the caller's environment: neither this one nor .bashrc, which bash
  // reads below sshd. The scripts that the command starts still get the variable.
  std::string script = command;
  if (const auto start_up = get_env("BASH_ENV")) {
    environment["BASH_ENV"] = std::nullopt;
    script = fmt::format("export BASH_ENV={}; {}", shell_quote(*start_up), command);
  }
  return Child::spawn({.argv = {"bash", "--norc", "-c", "--", script},
                       .directory = directory,
                       .environment = environment,
                       .descriptors = {{0, nothing.get()}, {1, output}, {2, errors}},
                       .group = Group::session});
}

}  // namespace

std::string command_of(const ToolCall& call) {
  std::string command = call.arguments.text("command");
  if (trim(command).empty()) throw Error("the command is empty");
  if (command.size() > max_argument_size)
    throw Error("the command is longer than 128 KiB\nhint: write it to a file and run that");
  guard_load(command);
  return command;
}

Shell::Shell(Poller& poller, const std::string& command, const std::string& directory,
             std::function<void(std::string_view)> on_output, std::optional<int> errors, Pipe pipe)
    : poller_(poller),
      on_output_(std::move(on_output)),
      signals_(poller, {SIGCHLD, SIGINT, SIGTERM, SIGHUP},
               [this](int signal) { on_signal(signal); }),
      child_(spawn_bash(command, directory, pipe.write.get(), errors.value_or(pipe.write.get()))),
      output_(std::move(pipe.read)),
      readable_(poller.on_readable(output_.get(), [this] { read(); })),
      reader_gone_(poller.on_hangup(STDOUT_FILENO, [this] { interrupted_ = true; })) {}

void Shell::on_signal(int signal) {
  if (signal != SIGCHLD) interrupted_ = true;
  reap_children([this](pid_t pid) {
    if (status_ || late_output_ || pid != child_.pid()) return false;
    const ExitStatus status = child_.wait();
    late_output_.emplace(poller_, std::vector{output_.get()}, [this, status] {
      drain();
      status_ = status;
    });
    if (!output_) status_ = status;
    return true;
  });
}

std::size_t Shell::read() {
  std::array<char, 64 * KiB> buffer;
  const std::size_t count = read_some(output_.get(), buffer);
  on_output_({buffer.data(), count});
  if (count == 0) {
    readable_.reset();
    output_.close();
    if (late_output_) status_ = child_.wait();
  }
  return count;
}

/// Only what is there now: a process that was left behind may print for ever.
void Shell::drain() {
  int waiting = 0;
  if (!output_ || ::ioctl(output_.get(), FIONREAD, &waiting) != 0) return;
  while (waiting > 0 && output_) waiting -= static_cast<int>(read());
}

void Shell::stop(double grace_seconds) {
  end_descendants(grace_seconds);
  const ExitStatus status = child_.wait();
  if (!status_) status_ = late_output_ ? status : ExitStatus{.signal = SIGTERM};
  drain();
}

}  // namespace raider
