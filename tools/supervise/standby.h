#pragma once

#include <optional>

#include "launch.h"
#include "piped_child.h"

namespace raider {

/// One tool that is started ahead of its next call, while the model thinks. Starting a program is
/// half of what a short call takes.
class Standby {
 public:
  /// For a call like this one, in place of the tool that waits now. Returns its process id, or 0
  /// if it cannot start, which the call itself will then find out.
  pid_t prepare(const ToolInvocation& launch);

  /// The tool that waits, if it was started just as this call would start it.
  std::optional<PipedChild> take(const ToolInvocation& launch);

  [[nodiscard]] bool has_pid(pid_t pid) const { return waiting_ && waiting_->child.pid() == pid; }
  void dismiss() { waiting_.reset(); }

 private:
  Command command_;
  std::optional<PipedChild> waiting_;
};

}  // namespace raider
