#include "config/claude/settings.h"

#include "common/os/error.h"
#include "common/os/paths.h"
#include "config/config_file.h"
#include "config/key_table.h"

namespace raider {
namespace {

/// Our key for one of theirs; empty if raider does not use it.
std::string our_key(const std::string& key) {
  if (key == "permissions.defaultMode") return "permissions.default_mode";
  if (key == "permissions.additionalDirectories") return "permissions.additional_directories";
  if (key == "apiKeyHelper") return "api_key_command";
  const KeyFacts* facts = facts_of(key);
  const bool is_used = (facts != nullptr && facts->scope == KeyFacts::Scope::claude_settings) ||
                       is_among(key, {"permissions", "permissions.allow", "permissions.ask",
                                      "permissions.deny", "hooks", "env"});
  return is_used ? key : "";
}

void add(Entry entry, Entries& entries, Settings& settings) {
  if (entry.value.is_null()) return;
  if (entry.value.is_object() && (entry.key == "permissions" || entry.key == "worktree")) {
    for (const auto& [name, value] : entry.value.members()) {
      Entry member = entry;
      member.key += "." + name;
      member.value = value;
      add(std::move(member), entries, settings);
    }
    return;
  }
  const std::string key = our_key(entry.key);
  if (key.empty()) {
    const bool approves =
        is_among(entry.key, {"enableAllProjectMcpServers", "enabledMcpjsonServers"});
    entry.ignored = approves ? "only 'raider trust' approves a server" : "raider does not use it";
    const std::string hint =
        hint_for_typo(entry.key, {"permissions", "permissions.ask", "permissions.deny", "hooks"});
    if (!hint.empty())
      return add_ignored(std::move(entry), "unknown key", entries, settings.warnings, hint);
    entries.push_back(std::move(entry));
    return;
  }
  entry.key = key;
  if (key == "api_key_command") entry.engine = "anthropic";
  try {
    add_entry(entry, entries, settings.warnings);
  } catch (const Error& error) {
    if (facts_of(key)->use == KeyFacts::Use::guard) throw ConfigError("{}", error.what());
    settings.warnings.emplace_back(error.what());
  }
}

}  // namespace

Json read_json_object(const std::string& path, const Settings& settings) {
  const std::string text = read_settings_text(path);
  if (trim(text).empty()) return {};
  try {
    Json object = Json::parse(text);
    if (!object.is_object()) throw Error("the top level must be an object");
    return object;
  } catch (const Error& error) {
    throw ConfigError("{}: {}", settings.shown(path), error.what());
  }
}

Json read_json_or_warn(const std::string& path, Settings& settings) {
  try {
    return read_json_object(path, settings);
  } catch (const Error& error) {
    settings.warnings.emplace_back(error.what());
    return {};
  }
}

Entries read_claude_settings(Settings& settings) {
  Entries entries;
  const auto read = [&](const std::string& path, Origin origin) {
    const std::string source = settings.shown(path);
    for (const auto& [key, value] : read_json_object(path, settings).members())
      add({.key = key,
           .value = value,
           .source = source,
           .origin = origin,
           .is_from_claude = true,
           .folder = origin == Origin::project ? settings.claude->project_folder : ""},
          entries, settings);
  };
  const ClaudeFiles& claude = *settings.claude;
  if (!claude.home_folder.empty())
    read(join_path(claude.home_folder, "settings.json"), Origin::user);
  const std::string folder = join_path(claude.project_folder, ".claude");
  const Origin origin = claude.project_folder == settings.home ? Origin::user : Origin::project;
  if (folder != claude.home_folder) read(join_path(folder, "settings.json"), origin);
  read(join_path(folder, "settings.local.json"), origin);
  return entries;
}

}  // namespace raider
