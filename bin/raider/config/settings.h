#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/raider/engine_choice.h"
#include "common/raider/keys.h"
#include "config/entry.h"
#include "config/options/options.h"
#include "config/trust/trust_gate.h"

namespace raider {

/// Whose files a project has, which decides on the persona and the default packs.
enum class Layout { bare, native, raider, claude };

struct Plugin {
  std::string name;
  std::string folder;
  std::string data_folder;
  /// Absolute, inside `folder`: the default places and those that its manifest names.
  std::vector<std::string> skill_paths;
  std::vector<std::string> command_paths;
  std::vector<std::string> agent_paths;
};

/// Where Claude Code's files are.
struct ClaudeFiles {
  /// $CLAUDE_CONFIG_DIR or ~/.claude; empty without a HOME.
  std::string home_folder;
  std::string project_folder;
  std::vector<Plugin> plugins;
  bool disables_skill_shell = false;
  /// Whether the project has any of them.
  bool are_in_project = false;
};

struct RuleText {
  enum class Kind { allow, ask, deny };

  Kind kind;
  std::string text;
  /// A file or a flag.
  std::string source;
  /// The project's folder whose file has it, where the paths of a deny or ask rule start too.
  std::string folder;
};

struct PermissionSettings {
  Mode mode = Mode::standard;
  std::string mode_source = "default";
  std::vector<RuleText> rules;
  /// The additional directories are real paths.
  std::vector<std::string> additional_directories;
  Sandbox sandbox = Sandbox::off;
};

struct SkillSource {
  enum class Kind { folder, claude_folder, file };

  Kind kind = Kind::folder;
  /// The path is absolute.
  std::string path;
  std::string glob;
  /// Named by the project's own config, so it must stay in the repository unless trusted.
  bool is_from_project = false;
  /// The project's config file, if that names it.
  std::string named_by;
};

struct ContextSettings {
  /// Names the instructions file in use, which need not exist.
  std::string instructions_file;
  bool reads_agents_md = false;
  std::vector<SkillSource> skills;
  /// The explicit list from --pack, -o or a file, and which of these it was.
  std::optional<std::vector<std::string>> packs;
  std::string packs_source;
  bool detects = true;
  /// Pack name to rule or false, not yet checked.
  Json detect_rules;
  std::vector<std::string> no_detect;
  /// Holds what --perl or `perl:` said, if either did.
  std::optional<bool> perl;
};

/// The `hooks` object of one file, in Claude Code's shape.
struct HookSource {
  Json hooks;
  /// The file, or "plugin:NAME".
  std::string source;
  std::optional<Plugin> plugin;
};

struct McpServer {
  std::string name;
  std::string scope;
  /// The entry has the shape that it has in .mcp.json, and its variables are not yet expanded.
  Json entry;
  std::optional<Plugin> plugin;
  /// Why it does not start, such as "pending" or "rejected"; empty if it does.
  std::string withheld;
};

struct AgentSettings {
  std::map<std::string, std::string> models;
  std::int64_t max_depth = 3;
  std::int64_t max_concurrent = 20;
};

/// A project's file that has a legacy name too.
struct FileChoice {
  /// Names the file in use, which need not exist.
  std::string path;
  /// The legacy file, where both exist.
  std::string ignored;
};

/// What a run goes by: the defaults, the config files, Claude Code's settings, the environment
/// and the command line, merged. What the project asks for but is not trusted with is not in here.
struct Settings {
  /// Real paths. `home` is empty without a HOME; `repository` is the root outside git.
  std::string root;
  std::string repository;
  std::string home;
  /// The directories from the repository's top down to the root.
  std::vector<std::string> walk;
  Layout layout = Layout::native;
  /// Set if Claude Code's files are read.
  std::optional<ClaudeFiles> claude;
  Trust trust;
  /// Why no run may start before the project is trusted; empty if one may.
  std::string trust_needed;
  FileChoice config_file;
  FileChoice instructions;
  /// Every value of every layer, also those without effect.
  Entries entries;
  bool uses_provider = false;

  EngineChoice engine;
  Keys keys;
  /// Holds `keys` without those that the config files gave an engine. A reload starts from these.
  Keys given_keys;
  PermissionSettings permissions;
  ContextSettings context;
  AgentSettings agents;
  std::vector<HookSource> hooks;
  std::vector<McpServer> mcp_servers;

  /// Executables named one by one, then folders of them; the first of a name wins.
  std::vector<std::string> tool_files;
  std::vector<std::string> tool_folders;
  /// Tools of ~/.raider/tools/ that `project_tools` keeps from this project.
  std::vector<std::string> withheld_home_tools;
  /// For tools, hooks and MCP servers: the settings' `env`, and what `pass_env` lets through.
  std::map<std::string, std::string> environment;

  std::string web_fetch_model;
  std::string preferred_lib_target = ".raider/lib";
  std::string worktree_base_ref = "fresh";

  /// The `providers` of the home file.
  Json providers;

  /// For the person: mistyped keys, ignored files, what awaits trust. The caller shows them.
  std::vector<std::string> warnings;

  /// Writes nothing, so it can be called again for a reload, with the last `given_keys`.
  /// Takes the keys out of our environment, so that no child inherits one. Throws ConfigError.
  static Settings load(const Options& options, Keys keys);

  /// A path for people: from the root, from "~", or whole.
  [[nodiscard]] std::string shown(const std::string& path) const;
  /// A path of a setting, which may start with "~/" or at the root.
  [[nodiscard]] std::string resolved(const std::string& path) const;
  [[nodiscard]] Layers layers() const { return {entries, engine.engine}; }

  /// The merged options if `name` were the engine, without `engine`, `model` and `api_key`.
  /// With --provider they have no `url` either.
  [[nodiscard]] Json engine_options_for(const std::string& name) const;
};

}  // namespace raider
