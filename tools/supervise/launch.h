#pragma once

#include <string>

#include "common/json/json.h"
#include "common/os/child.h"
#include "sandbox/sandbox.h"

namespace raider {

/// A `tool.call`, made ready to start.
struct ToolInvocation {
  std::string call;
  std::string name;
  Command command;
  /// These are lines for the tool's stdin. Only a tool that stood by gets the context there.
  std::string context;
  std::string arguments;
  bool is_jsonl = false;
  bool is_sandboxed = false;
  bool may_change_files = false;
  /// This is false with a sandbox or keys, which belong to one call.
  bool may_start_ahead = false;
  double timeout = 0;
  /// Open until the tool has started.
  Fd keys;
  Confinement confinement;

  /// Throws if there is no such tool.
  static ToolInvocation from(const Json& call, const std::string& state_directory,
                             Sandbox& sandbox);
};

}  // namespace raider
