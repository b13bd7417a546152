#include "config/claude/plugins.h"

#include <algorithm>
#include <cctype>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "config/claude/settings.h"

namespace raider {
namespace {

struct Install {
  std::string key;
  std::string folder;
  /// Empty for an install that holds everywhere.
  std::string project;
};

std::vector<Install> enabled_installs(Settings& settings) {
  std::map<std::string, bool> enabled;
  for (const Entry* entry : settings.layers().all("enabledPlugins"))
    enabled[entry->name] = entry->value.flag();
  if (enabled.empty() || settings.claude->home_folder.empty()) return {};
  const Json installed =
      read_json_or_warn(join_path(settings.claude->home_folder, "plugins/installed_plugins.json"),
                        settings)["plugins"];

  std::vector<Install> installs;
  for (const auto& [key, is_enabled] : enabled) {
    std::optional<Install> best;
    for (const Json& record :
         installed[key].is_object() ? std::vector{installed[key]} : installed[key].items()) {
      const std::string folder = record["installPath"].text();
      const std::string project =
          record.has("projectPath") ? real_path(record["projectPath"].text()) : "";
      const bool applies = project.empty() || is_within(settings.root, project);
      if (applies && folder.starts_with('/') && (!best || project.size() > best->project.size()))
        best = {.key = key, .folder = real_path(folder), .project = project};
    }
    if (is_enabled && best) installs.push_back(*best);
  }
  std::ranges::sort(installs, [](const Install& one, const Install& other) {
    return std::pair(other.project.size(), one.key) < std::pair(one.project.size(), other.key);
  });
  return installs;
}

class PluginReader {
 public:
  PluginReader(const Install& install, Settings& settings)
      : settings_(settings),
        manifest_(
            read_json_or_warn(join_path(install.folder, ".claude-plugin/plugin.json"), settings)),
        plugin_{.name = manifest_["name"].text(), .folder = install.folder} {
    if (plugin_.name.empty()) plugin_.name = install.key.substr(0, install.key.find('@'));
    std::string data_name = install.key;
    std::ranges::replace_if(
        data_name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; },
        '-');
    plugin_.data_folder = join_path(settings.claude->home_folder, "plugins/data/" + data_name);
    plugin_.skill_paths = paths("skills", "skills");
    plugin_.command_paths = paths("commands", "commands");
    plugin_.agent_paths = paths("agents", "agents");
  }

  void add_to(PluginParts& parts) {
    for (const Json& hooks : objects("hooks", "hooks/hooks.json"))
      parts.hooks.push_back(
          {.hooks = hooks, .source = "plugin:" + plugin_.name, .plugin = plugin_});
    Json servers = Json::object();
    for (const Json& more : objects("mcpServers", ".mcp.json")) servers.merge(more);
    for (const auto& [name, entry] : servers.members())
      parts.servers.push_back({.name = fmt::format("plugin:{}:{}", plugin_.name, name),
                               .scope = "plugin",
                               .entry = entry,
                               .plugin = plugin_});
    settings_.claude->plugins.push_back(plugin_);
  }

 private:
  /// The usual place, then those that the manifest names under `key`.
  std::vector<std::string> paths(const char* key, const char* usual) {
    std::vector<std::string> names = manifest_[key].strings();
    names.insert(names.begin(), usual);
    std::vector<std::string> found;
    for (const std::string& name : names) {
      const std::string path = real_path(join_path(plugin_.folder, name));
      if (!is_within(path, plugin_.folder))
        settings_.warnings.push_back(
            fmt::format("ignoring '{}' of the plugin '{}': it lies outside", name, plugin_.name));
      else if (exists(path) && !is_among(path, found))
        found.push_back(path);
    }
    return found;
  }

  /// Those files' content, then what the manifest holds itself; `key` may wrap each.
  std::vector<Json> objects(const char* key, const char* usual) {
    std::vector<Json> found;
    const auto add = [&](const Json& object) {
      if (object.is_object()) found.push_back(object[key].is_object() ? object[key] : object);
    };
    for (const std::string& path : paths(key, usual)) add(read_json_or_warn(path, settings_));
    add(manifest_[key]);
    for (const Json& item : manifest_[key].items()) add(item);
    return found;
  }

  Settings& settings_;
  Json manifest_;
  Plugin plugin_;
};

}  // namespace

PluginParts load_plugins(Settings& settings) {
  PluginParts parts;
  for (const Install& install : enabled_installs(settings)) {
    if (is_directory(install.folder))
      PluginReader(install, settings).add_to(parts);
    else
      settings.warnings.push_back(fmt::format("ignoring the plugin '{}': '{}' is no directory",
                                              install.key, install.folder));
  }
  return parts;
}

}  // namespace raider
