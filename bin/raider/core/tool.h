#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

enum class Effect { none, read, write, code, network, message };

std::string_view name_of(Effect effect);

/// What a tool says of itself. The driver knows nothing else about any tool.
struct Tool {
  std::string name;
  std::string description;
  Json parameters;
  Effect effect = Effect::code;
  std::vector<std::string> path_arguments;
  /// Names the one of `path_arguments` that is a patch, and so stands for the paths in it.
  std::string patch_argument;
  std::string command_argument;
  std::string url_argument;
  /// The argument that the specifier of a rule must equal, such as a skill's name.
  std::string subject_argument;
  bool speaks_jsonl = false;
  /// An argument that its `parameters` lack is refused.
  bool is_strict = false;
  bool has_preview = false;
  bool is_concurrent = false;
  double timeout_seconds = 120;
  /// Offered only where this group is asked for; empty for always.
  std::string group;
  /// The job for which the driver itself uses it, such as "run_shell"; see raider-tools(7).
  std::string role;
  /// Gives the tool's names and argument shapes in Claude Code.
  Json claude;

  /// The owners of the search keys that it wants.
  std::vector<std::string> keys;
  /// The MCP server that offers it, if one does.
  std::string server;

  /// Empty for a built-in, which the supervisor finds on its own machine.
  std::string program;
  /// "builtin", or its path.
  std::string source = "builtin";

  /// The description as it came.
  Json described;

  /// By its own name, a name that it has in Claude Code, or that of its MCP server.
  [[nodiscard]] bool is_named(std::string_view wanted) const;
  /// Throws an Error that says what is wrong with the description.
  static Tool from_description(const Json& description);
  /// The paths that a call names, as it gives them. Throws an Error for a malformed patch.
  [[nodiscard]] std::vector<std::string> paths_in(const Json& arguments) const;
  /// What the model sees: with `is_brief`, the form for a small window if the tool has one.
  [[nodiscard]] Json for_model(bool is_brief = false) const;
};

}  // namespace raider
