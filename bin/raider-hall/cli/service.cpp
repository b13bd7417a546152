#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.h"
#include "common/os/files.h"
#include "lock.h"
#include "runs/logs.h"
#include "serve.h"
#include "trust.h"

namespace raider {
namespace {

constexpr int stop_patience_seconds = 30;

/// The child tells its troubles on our stderr, so all that is left for us is its status.
Exit await_daemon(pid_t pid, const Fd& ready) {
  if (!read_all(ready.get(), KiB, "the Hall's word").empty()) {
    print(fmt::format("{}\n", pid));
    return Exit::ok;
  }
  int status = 0;
  ::waitpid(pid, &status, 0);
  return WIFEXITED(status) && status != 0 ? static_cast<Exit>(WEXITSTATUS(status)) : Exit::failed;
}

void rotate_stderr(const std::string& path, std::size_t max_size) {
  try {
    if (rotate_log(path, max_size)) ::dup2(open_log(path).get(), STDERR_FILENO);
  } catch (const Error& error) {
    warn(error.what());
  }
}

Exit serve_as_daemon(const Layout& layout, const HallConfig& config, const Keys& keys) {
  Pipe ready = Pipe::create();
  const pid_t pid = ::fork();
  if (pid < 0) throw SysError("cannot start the Hall");
  if (pid > 0) {
    ready.write.close();
    return await_daemon(pid, ready.read);
  }
  ::setsid();
  ready.read.close();
  // Whoever started us may wait for the end of a pipe that we have inherited.
  const auto kept = static_cast<unsigned>(ready.write.get());
  ::close_range(STDERR_FILENO + 1, kept - 1, 0);
  ::close_range(kept + 1, ~0U, 0);
  serve(layout, config, keys, [&](Bus& bus) {
    write_atomically(layout.pid_file(), fmt::format("{}\n", ::getpid()));
    const Fd nothing = Fd::open("/dev/null", O_RDWR);
    ::dup2(nothing.get(), STDIN_FILENO);
    ::dup2(nothing.get(), STDOUT_FILENO);
    ::dup2(open_log(layout.daemon_log()).get(), STDERR_FILENO);
    bus.before_logging = [&] { rotate_stderr(layout.daemon_log(), config.max_log_size); };
    write_all(ready.write.get(), "ready");
    ready.write.close();
  });
  return Exit::ok;
}

}  // namespace

Exit start_command(const Invocation& call) {
  AcpFlags acp;
  bool detaches = false;
  std::vector<Option> options = acp.options();
  options.push_back({"--daemon", "go to the background, and print the PID", turn_on(detaches)});
  const auto line = call.parse(options);
  if (!line) return Exit::ok;

  const ProviderAliases aliases = stored_aliases();
  HallConfig config = HallConfig::load(line->layout, aliases);
  config.acp.override_with(acp.port, acp.host);
  require_trust(line->layout);
  config.take_tokens();
  Keys keys = withdraw_keys(aliases);
  config.hide_tokens(keys);
  for (const std::string& note : config.notes) warn(note);
  if (config.raiders.empty()) warn("this Hall has no raiders\nhint: raider hall init");
  if (detaches) return serve_as_daemon(line->layout, config, keys);
  serve(line->layout, config, keys, [](Bus&) {});
  return Exit::ok;
}

Exit stop_command(const Invocation& call) {
  const auto line = call.parse();
  if (!line) return Exit::ok;
  const auto pid = running_hall(line->layout);
  if (!pid) throw Error("no Hall is running in '{}'", line->layout.root);
  // Held by a descriptor, the number cannot pass to another process.
  const Fd process(static_cast<int>(::syscall(SYS_pidfd_open, *pid, 0)));
  if (!process || running_hall(line->layout) != pid ||
      ::syscall(SYS_pidfd_send_signal, process.get(), SIGTERM, nullptr, 0) != 0)
    throw SysError("cannot stop process {}", *pid);
  if (!is_ready(process.get(), POLLIN, stop_patience_seconds * 1000))
    throw Error("process {} has not stopped in {} seconds", *pid, stop_patience_seconds);
  return Exit::ok;
}

}  // namespace raider
