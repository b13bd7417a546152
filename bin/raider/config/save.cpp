#include "config/save.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/yaml/yaml_update.h"
#include "config/context_settings.h"
#include "config/layout.h"
#include "config/trust/trust_record.h"

namespace raider {
namespace {

constexpr mode_t shared_mode = 0666;

/// The project's config file, once it is safe to write.
const std::string& writable_file(const Settings& settings) {
  const std::string& path = settings.config_file.path;
  if (path == home_config_file(settings))
    throw Error("not saving to '{}', which holds for every project\nhint: edit it by hand",
                home_config_name);
  if (real_path(path) != path)
    throw Error("not saving to '{}': a symbolic link leads there", settings.shown(path));
  return path;
}

/// Whether a config file has an entry of `skills` for which `fits` holds.
template <class Fits>
bool has_saved_skills(const Settings& settings, const Fits& fits) {
  return std::ranges::any_of(settings.layers().all("skills"),
                             [&](const Entry* entry) { return entry->line != 0 && fits(*entry); });
}

void save_skills_item(const Settings& settings, const std::string& item) {
  const auto append = [&](const Json& old) {
    Json list = old.is_array() ? old : Json::array();
    if (!old.is_array() && !old.is_null()) list.push(old);
    return is_among(item, list.strings()) ? list : list.push(item);
  };
  change_yaml_file(writable_file(settings), {"skills"}, append, shared_mode);
}

void save_skill_folder(const Settings& settings, const std::string& folder) {
  if (!is_directory(folder) || has_saved_skills(settings, [&](const Entry& entry) {
        return skill_source_of(entry, settings).value_or(SkillSource{}).path == folder;
      }))
    return;
  const std::string name = settings.shown(folder);
  save_skills_item(settings, name == "claude" || names_agents_md(name) ? "./" + name : name);
  // The user named it; without this it would come back as a claim of the project.
  if (!is_within(folder, settings.repository) && !settings.home.empty())
    TrustRecord(settings.home, settings.root).add(target_claim(name, real_path(folder)));
}

void save_claude(const Settings& settings) {
  Entries files = settings.entries;
  std::erase_if(files, [](const Entry& entry) { return entry.line == 0; });
  const Layers layers(files, settings.engine.engine);
  if (reads_claude(layers, *settings.claude)) return;
  KeyPath key{"claude"};
  const Entry* off = layers.last("claude");
  if (off != nullptr && off->source != home_config_name && !off->section.empty())
    key.insert(key.begin(), off->section);
  update_yaml_file(writable_file(settings), key, true, shared_mode);
}

}  // namespace

void save_sticky_flags(const Options& options, const Settings& settings) {
  if (options.bare) return;
  try {
    if (options.claude) save_claude(settings);
    if (options.openai && !has_saved_skills(settings, [](const Entry& entry) {
          return names_agents_md(entry.value);
        }))
      save_skills_item(settings, "openai");
    for (const Entry* entry : settings.layers().all("skills"))
      if (entry->source == "--skills")
        save_skill_folder(settings, skill_source_of(*entry, settings).value_or(SkillSource{}).path);
  } catch (const Error& error) {
    warn(error.what());
  }
}

std::string save_model(const Settings& settings, const std::string& model) {
  if (settings.uses_provider) throw Error("a model of a --provider is not saved");
  const std::string& path = writable_file(settings);
  update_yaml_file(path, {settings.engine.engine, "model"}, model, shared_mode);
  return path;
}

}  // namespace raider
