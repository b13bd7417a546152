#pragma once

#include <string>

#include "common/raider/keys.h"
#include "core/tool.h"

namespace raider {

/// A call on its way to a tool.
struct ToolInvocation {
  std::string call;
  const Tool* tool = nullptr;
  Json arguments;
  std::string root;
  /// The tool gets this as $RAIDER_CONTEXT.
  Json context = Json::object();
  /// Changes to the tool's environment; null removes a variable.
  Json environment;
  /// {"writable": [folders]} to run it in a sandbox.
  Json sandbox;
  /// The search keys that it declared, by owner.
  Json keys;
};

/// Returns the search keys that a tool asks for, by owner. Only a built-in gets any.
Json search_keys_for(const Tool& tool, const Keys& keys);

struct ToolResult {
  std::string status;
  std::string content;
  Json images;
  /// The call only found a background job still at work, so repeating it is no loop.
  bool is_waiting = false;

  static ToolResult failed(std::string why) { return {"failed", std::move(why)}; }
  [[nodiscard]] bool ok() const { return status == "succeeded"; }
};

}  // namespace raider
