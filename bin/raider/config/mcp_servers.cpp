#include "config/mcp_servers.h"

#include <fcntl.h>

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "config/claude/settings.h"
#include "config/claude/state.h"
#include "config/trust/claims.h"

namespace raider {
namespace {

/// The names that keep a project's server from starting.
std::vector<std::string> rejected_names(const Settings& settings) {
  std::vector<std::string> names;
  for (const Entry* entry : settings.layers().all("disabledMcpjsonServers"))
    names.push_back(entry->value.text());
  for (const Entry* entry : settings.layers().all("mcp_approvals")) {
    const std::string project = real_path(settings.resolved(entry->name));
    if (project == settings.root || (settings.claude && project == settings.claude->project_folder))
      std::ranges::copy(entry->value["disabled"].strings(), std::back_inserter(names));
  }
  return names;
}

ClaudeState read_claude_state(Settings& settings) {
  const std::string folder = get_env("CLAUDE_CONFIG_DIR").value_or(settings.home);
  if (folder.empty()) return {};
  const std::string path = join_path(folder, ".claude.json");
  try {
    if (!is_regular_file(path)) return {};
    return ClaudeState::read(Fd::open(path, O_RDONLY).get(), settings.claude->project_folder);
  } catch (const Error& error) {
    settings.warnings.push_back(
        fmt::format("ignoring the MCP servers of '{}': {}", settings.shown(path), error.what()));
    return {};
  }
}

class Collector {
 public:
  Collector(Settings& settings) : settings_(settings), rejected_(rejected_names(settings)) {}

  void add_raiders() {
    const std::vector<const Entry*> entries = settings_.layers().all("mcp");
    for (const bool is_home : {false, true})
      for (const Entry* entry : entries) {
        if (is_home != (entry->source == home_config_name)) continue;
        if (!entry->value.is_object())
          throw ConfigError("{}: '{}' must be a mapping", entry->place(), entry->title());
        add({.name = entry->name,
             .scope = is_home ? "raider-home" : "raider-project",
             .entry = entry->value},
            entry->origin == Origin::project ? entry->source : "");
      }
  }

  void add_claudes(std::vector<McpServer> of_plugins) {
    const ClaudeState state = read_claude_state(settings_);
    disabled_ = state.disabled.strings();
    add_all(state.local_servers, "local", "");
    add_mcp_json("/");
    add_all(state.user_servers, "user", "");
    for (McpServer& server : of_plugins) add(std::move(server), "");
  }

  /// Reads `.mcp.json` in the root and in each directory above it, up to `top`.
  void add_mcp_json(const std::string& top) {
    for (std::string directory = settings_.root;; directory = parent_of(directory)) {
      const std::string path = join_path(directory, ".mcp.json");
      add_all(read_json_or_warn(path, settings_)["mcpServers"], "project",
              directory == settings_.home ? "" : settings_.shown(path));
      if (directory == top) break;
    }
  }

 private:
  void add_all(const Json& servers, const char* scope, const std::string& project_file) {
    for (const auto& [name, entry] : servers.members())
      add({.name = name, .scope = scope, .entry = entry}, project_file);
  }

  /// `project_file` is empty for a server of the user's own.
  void add(McpServer server, const std::string& project_file) {
    std::vector<McpServer>& servers = settings_.mcp_servers;
    const auto [known, is_new] = index_.emplace(server.name, servers.size());
    // What a project was not trusted with hides none of the user's servers.
    if (!is_new && !(project_file.empty() && yielding_.erase(server.name) > 0)) return;
    const bool is_projects = server.scope.ends_with("project");
    if (is_projects && is_among(server.name, rejected_))
      server.withheld = "rejected";
    else if (server.entry["disabled"].flag() || !server.entry["enabled"].flag(true) ||
             (!is_projects && is_among(server.name, disabled_)))
      server.withheld = "disabled";
    else if (!project_file.empty() &&
             !settings_.trust.admit(server_claim(server, project_file, settings_)))
      server.withheld = "pending";
    if (!project_file.empty() && is_among(server.withheld, {"pending", "disabled"}))
      yielding_.insert(server.name);
    (is_new ? servers.emplace_back() : servers[known->second]) = std::move(server);
  }

  Settings& settings_;
  std::vector<std::string> rejected_;
  std::vector<std::string> disabled_;
  std::set<std::string> yielding_;
  std::map<std::string, std::size_t> index_;
};

}  // namespace

void collect_mcp_servers(Settings& settings, std::vector<McpServer> of_plugins) {
  Collector collector(settings);
  collector.add_raiders();
  if (settings.claude)
    collector.add_claudes(std::move(of_plugins));
  else if (settings.layers().value("claude").flag(true))
    collector.add_mcp_json(settings.walk.front());
}

}  // namespace raider
