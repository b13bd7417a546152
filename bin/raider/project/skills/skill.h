#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"
#include "project/context/path_scope.h"

namespace raider {

enum class Caller { user, model };

/// A skill or a custom command: a text that is loaded by name.
struct Skill {
  std::string name;
  std::string description;
  std::string argument_hint;
  std::string model;
  /// Allow rules for the rest of the run. Empty in a project that is not trusted.
  std::vector<std::string> allowed_tools;

  std::string path;
  std::string body;
  std::vector<std::string> argument_names;
  std::string plugin_folder;
  /// Why its shell lines do not run; empty if they do.
  std::string shell_refusal;
  /// Whether a file that its own text mentions may be attached.
  std::function<bool(const std::string& path)> may_attach = [](const std::string&) { return true; };
  PathScope paths;
  bool is_command = false;
  bool is_for_model = true;
  bool is_for_user = true;
};

struct ToolOutput {
  bool ok = false;
  std::string content;
  /// This is the name of the tool that gave it.
  std::string tool;
};

/// What rendering needs of the run.
struct SkillHost {
  std::string root;
  std::string session;
  /// Runs the tool that has this role through the policy without asking anybody, or with
  /// `check_only` just judges the call. Empty where the policy would not allow it.
  std::function<std::optional<ToolOutput>(std::string_view role, const Json& arguments,
                                          bool check_only)>
      call;
};

/// The whole user message; for `Caller::user` with the <command-name> lines and attached files.
/// Throws an Error if a shell line is refused or fails.
std::string render_skill(const Skill& skill, const std::string& arguments, Caller caller,
                         const SkillHost& host);

}  // namespace raider
