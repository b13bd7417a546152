#pragma once

#include "common/os/child.h"
#include "common/os/fd.h"

namespace raider {

/// A program, and our ends of its three standard streams.
struct PipedChild {
  Child child;
  /// A write to the program's stdin never blocks.
  Fd in;
  Fd out;
  Fd errors;

  static PipedChild start(Command command);
};

}  // namespace raider
