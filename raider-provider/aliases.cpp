#include "aliases.h"

#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/yaml/yaml_update.h"
#include "refusal.h"

namespace raider {

Aliases::Aliases() {
  const auto home = get_env("HOME");
  if (!home) throw ConfigError("cannot find the aliases: HOME is not set");
  path_ = join_path(*home, ".raider/config.yml");
  Json config;
  try {
    config = read_yaml(read_file_if_exists(path_).value_or(""), path_);
  } catch (const Error& error) {
    throw ConfigError("{}", error.what());
  }
  entries_ = config["providers"];
  if (!config.is_null() && !config.is_object()) throw ConfigError("{}: it is no mapping", path_);
  if (!entries_.is_null() && !entries_.is_object())
    throw ConfigError("{}: 'providers' is no mapping", path_);
}

Json Aliases::entry(const std::string& alias) const {
  for (const auto& [name, value] : entries_.members())
    if (name == alias) return value;
  throw UsageError(
      "no provider alias {} is stored\nhint: store one with 'raider provider add ALIAS HOST'",
      quote(alias));
}

Binding Aliases::binding(const std::string& alias) const {
  const Json stored = entry(alias);
  try {
    return Binding::from_json(stored);
  } catch (const Error& error) {
    throw ConfigError(
        "cannot use the alias {} of {}: {}\nhint: run 'raider provider add' for it again",
        quote(alias), path_, error.what());
  }
}

void Aliases::store(const std::string& alias, const Binding& binding) const {
  update_yaml_file(path_, {"providers", alias}, binding.to_json());
}

void Aliases::remove(const std::string& alias) const {
  update_yaml_file(path_, {"providers", alias}, std::nullopt);
}

}  // namespace raider
