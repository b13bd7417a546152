#include "config/settings.h"

#include "common/environment.h"
#include "common/files.h"
#include "common/paths.h"

namespace raider {

Settings Settings::load(const Options& options, Keys keys) {
  if (options.root.empty() || !is_directory(options.root))
    throw UsageError("the root '{}' is no directory", options.root);
  Settings settings{.root = real_path(options.root),
                    .keys = std::move(keys),
                    .tool_files = options.tool_files,
                    .tool_folders = split(get_env("RAIDER_TOOL_PATH").value_or(""), ':')};
  settings.repository = settings.root;
  settings.permissions.mode = options.mode.value_or(Mode::standard);
  settings.permissions.sandbox = options.sandbox.value_or(Sandbox::off);
  for (const std::string& rule : options.allow_rules)
    settings.permissions.rules.push_back({RuleText::Kind::allow, rule, "--allow"});
  for (const std::string& rule : options.deny_rules)
    settings.permissions.rules.push_back({RuleText::Kind::deny, rule, "--deny"});
  if (const auto home = get_env("HOME")) {
    settings.home = real_path(*home);
    settings.tool_folders.push_back(join_path(settings.home, ".raider/tools"));
  }

  Json engine = engine_options_from_environment();
  engine.merge(options.engine.assignments()).merge(options.engine.named());
  settings.engine = choose_engine(engine, settings.keys);
  settings.keys.wipe_environment();
  return settings;
}

Json Settings::engine_options_for(const std::string& /*name*/) const { return engine.options; }

}  // namespace raider
