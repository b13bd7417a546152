#include "shell.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "command_output.h"
#include "common/os/clock.h"
#include "common/os/descendants.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/late_output.h"
#include "common/render/trace.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::vector<std::string> in_shell(const std::string& line) {
  return {get_env("SHELL").value_or("/bin/sh"), "-c", line};
}

/// A command shares our process group, so that it can use the terminal.
void signal_all(const Child& child, int signal) {
  const std::vector<pid_t> below = descendants_of(child.pid());
  child.signal(signal);
  for (const pid_t pid : below) ::kill(pid, signal);
}

}  // namespace

void Shell::run(const std::string& line) { report(run_on_terminal(in_shell(line))); }

bool Shell::edit(const std::string& path) {
  const std::string editor = get_env("VISUAL").value_or(get_env("EDITOR").value_or("vi"));
  const ExitStatus status = run_on_terminal({"/bin/sh", "-c", editor + " \"$1\"", "sh", path});
  report(status);
  return status.ok();
}

std::optional<std::string> Shell::edit_text(const std::string& text) {
  const TempDirectory folder("raider-prompt");
  const std::string path = folder.path() + "/prompt.md";
  write_atomically(path, text.empty() ? text : text + '\n', 0600);
  if (!edit(path)) return std::nullopt;
  std::string saved = plain_text(without_bom(read_file(path)));
  saved.erase(saved.find_last_not_of('\n') + 1);
  return saved;
}

std::optional<std::string> Shell::run_for_model(const std::string& line) {
  Pipe pipe = Pipe::create();
  const Fd nothing = Fd::open("/dev/null", O_RDONLY);
  Command command = command_for(in_shell(line));
  command.descriptors = {{0, nothing.get()}, {1, pipe.write.get()}, {2, pipe.write.get()}};
  Child child = Child::spawn(command);
  pipe.write.close();

  Screen& screen = console_.screen();
  CommandOutput output;
  Poller::Watch readable;
  const auto read = [&] {
    std::array<char, 64 * KiB> bytes;
    const std::size_t count = read_some(pipe.read.get(), bytes);
    if (count == 0) readable.reset();
    screen.print(Screen::Block::trace, output.add({bytes.data(), count}));
  };
  const double started = steady_seconds();
  const auto scene = [&] {
    Console::Scene now;
    now.activity.add(output.unfinished(), screen.terminal());
    now.activity.add(spinner("running", started, screen.terminal()), screen.terminal());
    return now;
  };
  readable = console_.poller().on_readable(pipe.read.get(), read);
  Poller::Watch exit = console_.poller().on_readable(child.exit_fd(), [] {});
  int interrupts = 0;
  while (!console_.wait_until([&] { return is_ready(child.exit_fd(), POLLIN); }, scene)) {
    signal_all(child, ++interrupts > 1 || console_.must_leave() ? SIGKILL : SIGINT);
    if (!console_.take_interrupt()) break;
  }
  exit.reset();
  bool is_over = interrupts > 0;
  const LateOutput late_output(console_.poller(), {pipe.read.get()}, [&] { is_over = true; });
  console_.poller().wait_until([&] { return is_over || !readable; });
  // What the pipe holds, but not all that something left in the background may go on to write.
  for (int reads = 0; reads < 16 && readable && is_ready(pipe.read.get(), POLLIN); ++reads) read();
  screen.print(Screen::Block::trace, output.finish());

  const ExitStatus status = child.wait();
  if (interrupts > 0 || status.signal == SIGINT) {
    screen.complain("interrupted; nothing was sent");
    return std::nullopt;
  }
  report(status);
  return fmt::format("I ran this command:\n\n$ {}\n\nExit status: {}\nOutput:\n{}", line,
                     status.shell_code(), output.kept());
}

Command Shell::command_for(std::vector<std::string> argv) const {
  Command command{.argv = std::move(argv), .directory = root_, .group = Group::ours};
  command.environment.insert(keys_.withheld().begin(), keys_.withheld().end());
  return command;
}

ExitStatus Shell::run_on_terminal(std::vector<std::string> argv) {
  Command command = command_for(std::move(argv));
  // A pipe holds our next lines, which are not for it to eat.
  const Fd nothing = Fd::open("/dev/null", O_RDONLY);
  const bool has_terminal = console_.input().is_person();
  if (!has_terminal) command.descriptors = {{0, nothing.get()}};
  ExitStatus status;
  console_.lend_terminal([&] {
    Child child = Child::spawn(command);
    const Poller::Watch exit = console_.poller().on_readable(child.exit_fd(), [] {});
    while (!console_.wait_until([&] { return is_ready(child.exit_fd(), POLLIN); }, {})) {
      if (console_.must_leave()) {
        signal_all(child, SIGHUP);
        console_.poller().wait_until([&] { return is_ready(child.exit_fd(), POLLIN); }, 1);
        return;
      }
      console_.take_interrupt();
      if (!has_terminal) signal_all(child, SIGINT);
    }
    status = child.wait();
  });
  return status;
}

void Shell::report(const ExitStatus& status) {
  if (!status.ok()) console_.screen().complain("the command " + status.text());
}

}  // namespace raider
