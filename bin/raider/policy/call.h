#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/shell/invocations.h"
#include "common/shell/read_only.h"
#include "policy/policy.h"

namespace raider {

/// Absolute: as it was named, and with its symlinks resolved.
struct CallPath {
  std::string named;
  std::string real;
};

/// What a part of a command reads, if it is on the read-only list.
struct CommandReads {
  std::vector<CallPath> paths;
  /// Holds those of `paths` below which the command may read every file.
  std::vector<CallPath> trees;
  /// The secret files that it would come across there.
  std::vector<std::string> secrets;
};

/// A call, with all that the policy needs to know of it.
struct PolicyCall {
  const Tool& tool;
  std::vector<CallPath> paths;
  /// Where the root's folders of settings and the home's start-up files really are.
  std::vector<std::string> guarded;
  /// The secret files that it names, and would show or change.
  std::vector<std::string> secrets;

  std::string command;
  Script script;
  Invocations invocations;
  /// The real path where the command runs.
  std::string directory;
  /// This has a member for each of the script's commands, or none at all.
  std::vector<std::optional<CommandReads>> reads;
  /// This is the model's reason to run it outside the sandbox, if it gives one.
  std::string why_outside;

  /// Empty if the URL has no host that every reader would agree on.
  std::string host;
  std::string subject;
};

/// The files of the machine where the tools run. All take absolute paths and may throw Error.
struct Disk {
  using Paths = std::vector<std::string>;
  using Secrets = std::function<Paths(const std::string& path, Reach)>;

  std::function<Paths(const Paths&)> resolve;
  /// What a glob matches, as a shell in that folder would give it.
  std::function<Paths(const std::string& folder, const std::string& glob)> expand;
  /// The secret files within that reach of a path.
  Secrets secrets = [](const std::string&, Reach) { return Paths{}; };
};

/// Whether the path leads through a folder or file whose content grants rights or runs commands.
bool has_guarded_name(std::string_view path);

/// Whether the decision depends on more than the tool's description.
bool needs_examining(const Policy& policy, const Tool& tool);

PolicyCall examine(const Policy& policy, const Tool& tool, const Json& arguments, const Disk& disk);

/// Returns a URL's host in lower case and without a port, or nothing if it is unclear.
std::string host_of(std::string_view url);

}  // namespace raider
