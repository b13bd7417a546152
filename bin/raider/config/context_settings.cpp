#include "config/context_settings.h"

#include <algorithm>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// Within one file a later section replaces the key; only between files does it add up.
std::vector<const Entry*> last_of_each_source(std::vector<const Entry*> entries) {
  std::ranges::reverse(entries);
  entries.erase(std::ranges::unique(entries, {}, &Entry::source).begin(), entries.end());
  std::ranges::reverse(entries);
  return entries;
}

}  // namespace

bool reads_claude(const Layers& layers, const ClaudeFiles& files) {
  if (const Entry* entry = layers.last("claude")) return entry->value.flag();
  return files.are_in_project || std::ranges::any_of(layers.all("skills"), [](const Entry* entry) {
           return entry->value == "claude";
         });
}

bool names_agents_md(const Json& item) {
  return is_among(item.text(), {"openai", "codex", "agents"});
}

std::optional<SkillSource> skill_source_of(const Entry& entry, const Settings& settings) {
  const Json& item = entry.value;
  const bool is_flag = entry.source == "--skills";
  if (!is_flag && (item == "claude" || names_agents_md(item))) return std::nullopt;
  const std::string path = (item.is_object() ? item["path"] : item).text();
  SkillSource source{
      .path = normal_path(is_flag && exists(path) ? absolute_path(path) : settings.resolved(path)),
      .glob = item["glob"].text()};
  if (item["type"] == "claude") source.kind = SkillSource::Kind::claude_folder;
  if (item["type"] == "file") source.kind = SkillSource::Kind::file;
  // A relative path in the home file names whatever each project keeps there.
  source.is_from_project = entry.origin == Origin::project ||
                           (entry.line != 0 && !path.starts_with('/') && !path.starts_with('~'));
  if (entry.origin == Origin::project) source.named_by = settings.config_file.path;
  return source;
}

ContextSettings context_settings(const Settings& settings) {
  const Layers layers = settings.layers();
  const bool is_bare = settings.layout == Layout::bare;
  ContextSettings context{.instructions_file = settings.instructions.path,
                          .detect_rules = Json::object()};
  if (const Entry* perl = layers.last("perl")) context.perl = perl->value.flag();
  const Entry* packs = layers.last("packs");
  if (packs != nullptr && !packs->value.empty() && (!is_bare || packs->source == "--pack")) {
    context.packs = packs->value.strings();
    context.packs_source = packs->layer();
  }
  context.detects = !is_bare && layers.value("detect").flag(true);
  for (const Entry* entry : last_of_each_source(layers.all("detect")))
    if (entry->value.is_object()) context.detect_rules.merge(entry->value);
  for (const Entry* entry : last_of_each_source(layers.all("no_detect")))
    std::ranges::copy(entry->value.strings(), std::back_inserter(context.no_detect));
  if (is_bare) return context;

  // The first skill of a name wins, so the strongest layer goes first.
  std::vector<const Entry*> skills = layers.all("skills");
  std::ranges::sort(skills, {}, [](const Entry* entry) {
    return std::tuple(entry->line != 0, entry->source == home_config_name, entry);
  });
  for (const Entry* entry : skills) {
    const auto source = skill_source_of(*entry, settings);
    if (!source)
      context.reads_agents_md = context.reads_agents_md || names_agents_md(entry->value);
    else if (std::ranges::none_of(context.skills, [&](const SkillSource& known) {
               return known.path == source->path && known.glob == source->glob;
             }))
      context.skills.push_back(*source);
  }
  return context;
}

}  // namespace raider
