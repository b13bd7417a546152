#include "sandbox/namespaces.h"

#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "common/os/capture.h"
#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/install.h"
#include "sandbox/steps.h"
#include "sandbox/system_calls.h"

namespace raider {
namespace {

PipedChild start_holder(const std::string& folder, const std::vector<std::string>& caches) {
  if (!can_filter_system_calls())
    throw Error("this system has no seccomp filter\nhint: it takes Linux on x86-64 or ARM64");
  make_directories(folder);
  Arguments argv = split(
      "bwrap --unshare-user --unshare-net --unshare-pid --unshare-ipc --as-pid-1 --cap-add ALL "
      "--dev-bind / / --proc /proc --",
      ' ');
  argv.insert(argv.end(), {find_program("raider-supervise"), "--step=hold", "--", folder});
  argv.insert(argv.end(), caches.begin(), caches.end());
  try {
    return PipedChild::start({.argv = argv, .directory = "/", .group = Group::session});
  } catch (const SysError& error) {
    if (error.code() != ENOENT) throw;
    throw Error("bubblewrap is not installed\nhint: install it, as with 'apt install bubblewrap'");
  }
}

Error forbidden(const std::string& said) {
  return Error(
      "bubblewrap cannot make namespaces here ({})\nhint: allow user namespaces, which a "
      "container, AppArmor or sysctl may forbid; see raider-sandbox(7)",
      one_line(said, 300));
}

}  // namespace

Namespaces::Namespaces(const std::string& folder, const std::vector<std::string>& caches)
    : bwrap_(start_holder(folder, caches)) {
  std::array<char, 16> ready{};
  if (read_some(bwrap_.out.get(), ready) == 0)
    throw forbidden(read_all(bwrap_.errors.get(), MiB, "bwrap's message"));
  for (const pid_t pid : descendants_of(bwrap_.child.pid())) first_ = pid;
  first_fd_ = Fd(static_cast<int>(::syscall(SYS_pidfd_open, first_, 0)));
  if (!first_fd_) throw SysError("cannot watch the sandbox");
  // A system may allow these namespaces, and yet no further ones inside them.
  const Captured trial = capture(around(
      {.argv = split("bwrap --unshare-user --ro-bind / / --dev /dev -- /bin/sh -c :", ' ')}));
  if (!trial.ok()) throw forbidden(trial.problem());
  for (std::size_t i = 0; i < caches.size(); ++i)
    if (exists(fmt::format("/proc/{}/cwd/{}/view", first_, i)))
      views_[caches[i]] = fmt::format("{}/{}/view", folder, i);
}

Command Namespaces::around(Command bwrap) const {
  Arguments words{find_program("raider-supervise"), "--step=join", "--"};
  for (const auto& [cache, view] : views_) words.push_back(view);
  words.emplace_back("--");
  bwrap.argv.insert(bwrap.argv.begin(), words.begin(), words.end());
  bwrap.descriptors[namespaces_descriptor] = first_fd_.get();
  bwrap.blocks_signals = true;
  return bwrap;
}

bool Namespaces::has_orphans() const { return !descendants_of(first_).empty(); }

bool Namespaces::has_ended() const { return is_ready(first_fd_.get(), POLLIN); }

}  // namespace raider
