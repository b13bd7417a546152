#include "sandbox/steps.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "common/os/child.h"
#include "common/os/files.h"
#include "common/os/poller.h"
#include "common/os/signals.h"
#include "sandbox/landlock.h"
#include "sandbox/system_calls.h"

namespace raider {
namespace {

/// A cache that the kernel cannot overlay gets no view, and so stays read-only.
void overlay(const std::string& cache, const std::string& place) {
  for (const char* part : {"/upper", "/work", "/view"}) make_directories(place + part);
  // The options of a mount cannot hold every path.
  const Fd lower = Fd::open(cache, O_PATH);
  const std::string options =
      fmt::format("lowerdir=/proc/self/fd/{0},upperdir={1}/upper,workdir={1}/work,userxattr",
                  lower.get(), place);
  if (::mount("overlay", (place + "/view").c_str(), "overlay", 0, options.c_str()) != 0)
    ::rmdir((place + "/view").c_str());
}

int hold(const Arguments& words) {
  const std::string& folder = words.at(0);
  if (::mount("tmpfs", folder.c_str(), "tmpfs", 0, "mode=700") != 0 || ::chdir(folder.c_str()) != 0)
    throw SysError("cannot mount '{}'", folder);
  for (std::size_t i = 1; i < words.size(); ++i) overlay(words[i], std::to_string(i - 1));
  // bwrap lends the host's /dev/null and its like, whose modes root could otherwise change.
  mount_attr read_only{.attr_set = MOUNT_ATTR_RDONLY};
  ::mount_setattr(AT_FDCWD, "/dev", 0, &read_only, sizeof read_only);
  std::signal(SIGCHLD, SIG_IGN);  // The kernel then reaps the orphans that come to us.
  Poller poller;
  bool is_asked_to_end = false;
  const SignalWatch signals(poller, {SIGTERM}, [&](int) { is_asked_to_end = true; });
  const Poller::Watch input = poller.on_readable(STDIN_FILENO, [] { ::_exit(0); });
  print("ready\n");
  poller.wait_until([&] { return is_asked_to_end; });
  // Our end kills all in the namespace, so the others get their time to end first.
  while (::kill(-1, 0) == 0 && !is_ready(STDIN_FILENO, POLLIN, 1)) {
  }
  return 0;
}

[[noreturn]] void join_namespaces(const Arguments& views, const Arguments& program) {
  constexpr int all = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWIPC;
  if (::setns(Fd(namespaces_descriptor).get(), all) != 0) throw SysError("cannot join the sandbox");
  // An overlay remembers which names were missing, although an install outside has added them.
  for (const std::string& view : views)
    ::mount(nullptr, view.c_str(), nullptr, MS_REMOUNT, nullptr);
  // A signal to the group is meant for the tool, and bwrap must outlast it as we do.
  Child child = Child::spawn({.argv = program, .group = Group::ours, .blocks_signals = true});
  // We are missing from the /proc that we now see, so a leak check at exit would never end.
  ::_exit(child.wait().shell_code());
}

}  // namespace

int run_sandbox_step(const std::string& name, const Arguments& words) {
  if (name == "hold") return hold(words);
  const auto divider = std::ranges::find(words, "--");
  if (words.end() - divider < 2 || (name != "join" && name != "run"))
    throw UsageError("'--step' is for raider-supervise's own use");
  const Arguments paths(words.begin(), divider);
  const Arguments program(divider + 1, words.end());
  if (name == "join") join_namespaces(paths, program);
  confine_sockets_to(paths);
  filter_what_namespaces_share();
  exec(program);
}

}  // namespace raider
