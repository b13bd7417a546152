#pragma once

#include <vector>

#include "common/os/poller.h"

namespace raider {

/// Waits for what a program that has exited may still send through its pipes. A filter such as that
/// of `exec > >(tee log)` needs a moment, but a server that was left running never lets go.
class LateOutput {
 public:
  /// Calls back once all who write to these pipes are idle and filter nothing, or after half a
  /// second. The callback may destroy this object.
  LateOutput(Poller& poller, const std::vector<int>& pipes, Poller::Callback on_end);
  LateOutput(const LateOutput&) = delete;
  LateOutput& operator=(const LateOutput&) = delete;
  ~LateOutput() = default;

 private:
  void look_again();

  Poller& poller_;
  std::vector<int> pipes_;
  Poller::Callback on_end_;
  double waited_seconds_ = 0;
  Poller::Watch timer_;
};

}  // namespace raider
