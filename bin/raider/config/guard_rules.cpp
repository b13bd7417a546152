#include "config/guard_rules.h"

#include "common/os/files.h"
#include "common/os/paths.h"
#include "config/claude/settings.h"
#include "config/config_file.h"

namespace raider {
namespace {

void read_claude_rules(const std::string& path, const std::string& folder, Settings& settings,
                       Entries& entries) {
  const Json permissions = read_json_object(path, settings)["permissions"];
  std::vector<std::string> unused;
  for (const std::string kind : {"ask", "deny"}) {
    if (permissions[kind].is_null()) continue;
    try {
      add_entry({.key = "permissions." + kind,
                 .value = permissions[kind],
                 .source = settings.shown(path),
                 .is_from_claude = true,
                 .folder = folder},
                entries, unused);
    } catch (const Error& error) {
      throw ConfigError("{}", error.what());
    }
  }
}

void read_rules_above_root(const std::string& folder, Settings& settings, Entries& entries) {
  std::string path = join_path(folder, ".raider/config.yml");
  if (!exists(path)) path = join_path(folder, ".raider.yml");
  Entries all;
  std::vector<std::string> unused;
  read_config_file({path, settings.shown(path), ConfigFile::Kind::project}, all, unused);
  for (Entry& entry : all) {
    entry.folder = folder;
    if (entry.key == "api_key") settings.keys.add_secret(entry.value.text());
    if (entry.key == "sandbox" || (entry.key == "hooks" && entry.value.has("PreToolUse")))
      settings.warnings.push_back(
          fmt::format("{}: ignoring '{}': above the root, only deny and ask rules count\n"
                      "hint: start raider in '{}'",
                      entry.place(), entry.title(), folder));
    if (entry.key == "permissions.ask" || entry.key == "permissions.deny")
      entries.push_back(std::move(entry));
  }
}

}  // namespace

Entries read_further_guard_rules(const ClaudeFiles& claude, Settings& settings) {
  Entries entries;
  if (!settings.claude && !claude.home_folder.empty())
    read_claude_rules(join_path(claude.home_folder, "settings.json"), "", settings, entries);
  for (const std::string& folder : settings.walk) {
    const std::string own = join_path(folder, ".claude");
    if (!settings.claude || folder != claude.project_folder) {
      if (own != claude.home_folder)
        read_claude_rules(join_path(own, "settings.json"), folder, settings, entries);
      read_claude_rules(join_path(own, "settings.local.json"), folder, settings, entries);
    }
    if (folder != settings.root && folder != settings.home)
      read_rules_above_root(folder, settings, entries);
  }
  return entries;
}

}  // namespace raider
