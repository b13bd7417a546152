#include "common/os/signals.h"

#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "common/os/error.h"

namespace raider {
namespace {

sigset_t set_of(std::initializer_list<int> signals) {
  sigset_t set;
  ::sigemptyset(&set);
  for (const int signal : signals) ::sigaddset(&set, signal);
  return set;
}

}  // namespace

Fd signal_descriptor(std::initializer_list<int> signals) {
  const sigset_t set = set_of(signals);
  Fd fd(::signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!fd) throw SysError("cannot watch for signals");
  return fd;
}

SignalWatch::SignalWatch(Poller& poller, std::initializer_list<int> signals,
                         std::function<void(int)> handle) {
  const sigset_t set = set_of(signals);
  ::sigprocmask(SIG_BLOCK, &set, nullptr);
  fd_ = signal_descriptor(signals);
  readable_ = poller.on_readable(fd_.get(), [fd = fd_.get(), handle = std::move(handle)] {
    signalfd_siginfo info{};
    if (::read(fd, &info, sizeof info) == sizeof info) handle(static_cast<int>(info.ssi_signo));
  });
}

HeldSignals::HeldSignals() {
  const sigset_t set = set_of({SIGINT, SIGTERM, SIGHUP});
  ::sigprocmask(SIG_BLOCK, &set, &before_);
}

HeldSignals::~HeldSignals() { ::sigprocmask(SIG_SETMASK, &before_, nullptr); }

void sit_out_first_signal() {
  struct sigaction action{};
  action.sa_handler = [](int) {};
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
}

void die_of(int signal) {
  const sigset_t set = set_of({signal});
  std::signal(signal, SIG_DFL);
  ::sigprocmask(SIG_UNBLOCK, &set, nullptr);
  std::raise(signal);
  ::_exit(128 + signal);  // the first process of a container ignores its own signals
}

std::string signal_name(int signal) {
  const char* name = ::sigabbrev_np(signal);
  return name != nullptr ? name : std::to_string(signal);
}

}  // namespace raider
