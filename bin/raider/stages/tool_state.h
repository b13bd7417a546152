#pragma once

#include <string>

#include "common/os/child.h"

namespace raider {

/// The temporary folder in which raider-supervise keeps the tools' state. It removes that itself;
/// if it was killed, this ends the orphaned tools and does so.
class ToolState {
 public:
  ToolState() = default;
  ToolState(const ToolState&) = delete;
  ToolState& operator=(const ToolState&) = delete;
  ~ToolState();

  /// Starts a raider-supervise that uses it. Throws where no tool could run for want of it.
  Command supervise_command();

 private:
  std::string path_;
};

}  // namespace raider
