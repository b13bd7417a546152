#pragma once

#include <csignal>
#include <functional>
#include <initializer_list>
#include <string>

#include "common/os/fd.h"
#include "common/os/poller.h"

namespace raider {

/// Readable while one of these signals is blocked and waiting.
Fd signal_descriptor(std::initializer_list<int> signals);

/// Blocks signals for the rest of the process and delivers them through the Poller.
class SignalWatch {
 public:
  SignalWatch(Poller& poller, std::initializer_list<int> signals, std::function<void(int)> handle);

 private:
  Fd fd_;
  Poller::Watch readable_;
};

/// While it lives, INT, TERM and HUP wait: for a write that must not stop halfway.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

 private:
  sigset_t before_{};
};

/// Ctrl-C reaches a whole pipeline. A stage that calls this survives a first INT and a first
/// TERM, and so can pass on what its producer says last.
void sit_out_first_signal();

/// Ends the process so that its parent sees it killed by `signal`.
[[noreturn]] void die_of(int signal);

/// Returns a signal's short name, such as "INT" for SIGINT.
std::string signal_name(int signal);

}  // namespace raider
