#include "config/settings.h"

#include <algorithm>

#include "common/os/child.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "config/approvals.h"
#include "config/claude/plugins.h"
#include "config/claude/settings.h"
#include "config/command_line.h"
#include "config/config_file.h"
#include "config/context_settings.h"
#include "config/engine_settings.h"
#include "config/guard_rules.h"
#include "config/key_table.h"
#include "config/layout.h"
#include "config/mcp_servers.h"
#include "config/project_tools.h"
#include "config/trust/claims.h"
#include "config/trust/trust_record.h"

namespace raider {
namespace {

void read_own_layers(const Options& options, Settings& settings) {
  using Kind = ConfigFile::Kind;
  const std::string home_file = home_config_file(settings);
  const std::string& project_file = settings.config_file.path;
  if (!home_file.empty())
    read_config_file({home_file, home_config_name, Kind::home}, settings.entries,
                     settings.warnings);
  if (project_file != home_file)
    read_config_file({project_file, settings.shown(project_file),
                      settings.root == settings.home ? Kind::own_project : Kind::project},
                     settings.entries, settings.warnings);
  read_command_line(options, settings.entries, settings.warnings);
}

/// A legacy file that is out of use, and the backup that `config migrate` leaves, still hold keys.
void learn_keys_of_old_files(Settings& settings) {
  for (const std::string& path :
       {settings.config_file.ignored, join_path(settings.root, ".raider.yml.bak")}) {
    Entries entries;
    std::vector<std::string> unused;
    try {
      if (!path.empty()) read_config_file({path, path, ConfigFile::Kind::project}, entries, unused);
    } catch (const ConfigError& error) {
      unused.emplace_back(error.what());  // Nothing reads it as settings any more.
    }
    for (const Entry& entry : entries)
      if (entry.key == "api_key") settings.keys.add_secret(entry.value.text());
  }
}

void learn_secrets(Settings& settings) {
  learn_keys_of_old_files(settings);
  for (const Entry& entry : settings.entries) {
    const bool is_own_variable =
        entry.key == "env" && entry.origin == Origin::user && Keys::is_key_variable(entry.name);
    if (entry.key == "api_key" || is_own_variable) settings.keys.add_secret(entry.value.text());
    if (entry.origin == Origin::user && (entry.key == "headers" || entry.key == "extra_body"))
      learn_secrets_in(entry.value, settings.keys);
  }
  settings.keys.wipe_environment();
  settings.given_keys = settings.keys;
}

PermissionSettings permission_settings(const Settings& settings) {
  const Layers layers = settings.layers();
  PermissionSettings permissions{
      .sandbox = sandbox_named(layers.value("sandbox").text()).value_or(Sandbox::off)};
  if (const Entry* mode = layers.last("permissions.default_mode")) {
    permissions.mode = mode_named(mode->value.text()).value_or(Mode::standard);
    permissions.mode_source = mode->source;
  }
  using Kind = RuleText::Kind;
  for (const auto& [kind, key] : {std::pair{Kind::allow, "permissions.allow"},
                                  {Kind::ask, "permissions.ask"},
                                  {Kind::deny, "permissions.deny"}})
    for (const Entry* entry : layers.all(key))
      permissions.rules.push_back({kind, entry->value.text(), entry->source, entry->folder});
  std::ranges::move(Approvals(settings).read(), std::back_inserter(permissions.rules));
  for (const Entry* entry : layers.all("permissions.additional_directories"))
    permissions.additional_directories.push_back(real_path(settings.resolved(entry->value.text())));
  return permissions;
}

AgentSettings agent_settings(const Settings& settings) {
  const Layers layers = settings.layers();
  const auto limit = [&](const char* key, const std::string& variable, std::int64_t least,
                         std::int64_t fallback) {
    const auto set = settings.environment.find(variable);
    const auto number = parse_integer(
        set != settings.environment.end() ? set->second : get_env(variable).value_or(""));
    return layers.value(key).integer(settings.claude && number && *number >= least ? *number
                                                                                   : fallback);
  };
  AgentSettings agents;
  agents.max_depth =
      limit("max_agent_depth", "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH", 0, agents.max_depth);
  agents.max_concurrent = limit("max_concurrent_agents", "CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS", 1,
                                agents.max_concurrent);
  for (const auto& [alias, model] : layers.value("agent_models").members())
    agents.models[alias] = model.text();
  return agents;
}

void settle_environment(Settings& settings) {
  const std::vector<std::string> passed = settings.layers().value("pass_env").strings();
  for (const auto& [name, value] : settings.keys.withheld())
    if (is_among(name, passed)) settings.environment[name] = value;
  for (Entry& entry : settings.entries) {
    if (entry.key != "env" || !entry.ignored.empty()) continue;
    const std::string text = entry.value.is_string() ? entry.value.text() : entry.value.dump();
    const bool is_scalar =
        entry.value.is_string() || entry.value.is_number() || entry.value.is_flag();
    if (entry.name.empty() || contains(entry.name, "=") || !is_scalar ||
        (entry.name + text).find('\0') != std::string::npos) {
      entry.ignored = "it is no variable with text for a value";
      settings.warnings.push_back(
          fmt::format("{}: ignoring '{}': {}", entry.place(), entry.title(), entry.ignored));
    } else if ((Keys::is_key_variable(entry.name) || settings.keys.has_key_in(text)) &&
               !is_among(entry.name, passed)) {
      entry.ignored = "it is a key, and 'pass_env' does not name it";
    } else if (entry.name.size() + 1 + text.size() > max_argument_size) {
      throw ConfigError("{}: '{}' has 128 KiB or more, which no program can be given",
                        entry.place(), one_line(entry.title(), 80));
    } else {
      settings.environment[entry.name] = text;
      settings.keys.note_variable(entry.name, text);
    }
  }
}

void settle_tools(const Options& options, Settings& settings) {
  settings.tool_files = options.tool_files;
  settings.tool_folders = split(get_env("RAIDER_TOOL_PATH").value_or(""), ':');
  const std::string folder = join_path(settings.root, ".raider/tools");
  if (settings.root != settings.home && is_directory(folder)) {
    if (const Claim claim = tools_claim(folder);
        !claim.lines.empty() && settings.trust.admit(claim))
      settings.tool_folders.push_back(folder);
    else
      name_tools_without_run_bit(folder, settings);
  }
  if (!settings.home.empty())
    settings.tool_folders.push_back(join_path(settings.home, ".raider/tools"));
  for (const std::string& used : settings.tool_folders) name_tools_without_run_bit(used, settings);
  settings.withheld_home_tools = withheld_tools(tool_grants(settings));
}

void settle_hooks(Settings& settings, const std::vector<HookSource>& of_plugins) {
  const bool disables_claudes = settings.layers().value("disableAllHooks").flag();
  for (Entry& entry : settings.entries)
    if (entry.key == "hooks" && entry.is_from_claude && disables_claudes)
      entry.ignored = "disableAllHooks is set";
  for (const Entry* entry : settings.layers().all("hooks"))
    settings.hooks.push_back({.hooks = entry->value, .source = entry->source});
  if (!disables_claudes)
    settings.hooks.insert(settings.hooks.end(), of_plugins.begin(), of_plugins.end());
}

void settle_plain_values(Settings& settings) {
  const Layers layers = settings.layers();
  settings.providers = layers.value("providers");
  settings.web_fetch_model = layers.value("web_fetch_model").text();
  if (const Entry* target = layers.last("preferred_lib_target"))
    settings.preferred_lib_target = target->value.text();
  const Entry* base = layers.last("worktree.baseRef");
  if (base == nullptr) base = layers.last("worktree_base_ref");
  if (base != nullptr && base->value == "head") settings.worktree_base_ref = "head";
  if (base != nullptr && base->value != settings.worktree_base_ref.c_str())
    settings.warnings.push_back(fmt::format("{}: ignoring '{}': it must be 'fresh' or 'head'",
                                            base->place(), base->title()));
  if (settings.claude)
    settings.claude->disables_skill_shell = layers.value("disableSkillShellExecution").flag();
}

}  // namespace

Settings Settings::load(const Options& options, Keys keys) {
  Settings settings{.uses_provider = !options.provider.empty(), .keys = std::move(keys)};
  const ClaudeFiles claude = locate_project(options, settings);
  read_own_layers(options, settings);
  settings.trust =
      Trust(TrustRecord(settings.home, settings.root).read(),
            options.trust || env_flag("RAIDER_TRUST") || settings.root == settings.home);
  withhold_untrusted_engine(settings);
  settings.engine.engine = choose_engine_name(settings);
  withhold_untrusted_claude_switch(settings);
  if (!options.bare && reads_claude(settings.layers(), claude)) settings.claude = claude;
  settings.layout = choose_layout(options, settings);
  Entries weaker = settings.claude ? read_claude_settings(settings) : Entries();
  std::ranges::move(read_further_guard_rules(claude, settings), std::back_inserter(weaker));
  settings.entries.insert(settings.entries.begin(), weaker.begin(), weaker.end());
  learn_secrets(settings);

  withhold_untrusted_entries(settings);
  settle_engine(options, settings);
  settle_environment(settings);
  settle_plain_values(settings);
  settle_tools(options, settings);
  settings.permissions = permission_settings(settings);
  settings.agents = agent_settings(settings);
  settings.context = context_settings(settings);
  PluginParts plugins = settings.claude ? load_plugins(settings) : PluginParts{};
  settle_hooks(settings, plugins.hooks);
  if (!options.bare) collect_mcp_servers(settings, std::move(plugins.servers));
  if (!settings.trust.ignored.empty()) settings.warnings.push_back(settings.trust.warning());
  return settings;
}

std::string Settings::shown(const std::string& path) const {
  if (root != home && is_within(path, root) && !is_within(home, root))
    return relative_to(path, root);
  return is_within(path, home) ? "~/" + relative_to(path, home) : relative_to(path, root);
}

std::string Settings::resolved(const std::string& path) const {
  const bool is_in_home = !home.empty() && (path == "~" || path.starts_with("~/"));
  return is_in_home ? home + path.substr(1) : join_path(root, path);
}

}  // namespace raider
