#pragma once

#include <string>
#include <string_view>

#include "common/os/child.h"
#include "common/text/text.h"

namespace raider {

struct CaptureLimits {
  double seconds = 60;
  /// The limit holds for each of stdout and stderr.
  std::size_t bytes = 16 * MiB;
  /// Whether it ends when a SignalWatch has an INT, TERM or HUP waiting, which stays for the watch.
  bool yields_to_signal = false;
};

struct Captured {
  ExitStatus status;
  std::string out;
  std::string err;
  bool timed_out = false;
  bool overflowed = false;

  [[nodiscard]] bool ok() const { return status.ok() && !timed_out && !overflowed; }
  /// How it ended, then the start of its stderr: the rest of a sentence about the program.
  [[nodiscard]] std::string problem() const;
};

/// Runs a program to its exit with `input` on stdin. Past a limit it is killed.
Captured capture(Command command, std::string_view input = {}, const CaptureLimits& limits = {});

}  // namespace raider
