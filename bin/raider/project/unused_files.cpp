#include "project/unused_files.h"

#include <algorithm>
#include <set>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "project/context/front_matter.h"
#include "project/context/reader.h"

namespace raider {
namespace {

constexpr std::size_t max_depth = 6;

/// A folder that holds files of one kind.
struct Place {
  std::string folder;
  /// "skills", "commands" or "agents".
  std::string kind;
  /// A plugin's name and a colon, which start the names of its files.
  std::string prefix;
  /// Why nothing in it is read; empty if it is read.
  std::string skipped;
};

std::vector<Place> places_of(const Settings& settings) {
  std::vector<Place> places;
  const auto add_all = [&](const std::string& parent, const std::string& skipped) {
    for (const char* kind : {"skills", "commands", "agents"})
      places.push_back({join_path(parent, kind), kind, "", skipped});
  };
  const ClaudeFiles claude = settings.claude.value_or(ClaudeFiles());
  const std::string claude_off = settings.claude ? "" : "Claude Code's files are not read here";
  for (const SkillSource& source : settings.context.skills)
    places.push_back({source.path, "skills"});
  add_all(join_path(settings.root, ".raider"), "");
  if (!settings.home.empty()) {
    add_all(join_path(settings.home, ".raider"), "");
    add_all(settings.claude ? claude.home_folder : join_path(settings.home, ".claude"), claude_off);
  }
  for (const std::string& folder : settings.walk) {
    places.push_back({join_path(folder, ".agents/skills"), "skills"});
    const bool is_above = settings.claude && folder != claude.project_folder;
    add_all(join_path(folder, ".claude"),
            is_above ? "only the nearest .claude is read" : claude_off);
  }
  for (const Plugin& plugin : claude.plugins)
    for (const auto& [kind, paths] : {std::pair{"skills", &plugin.skill_paths},
                                      {"commands", &plugin.command_paths},
                                      {"agents", &plugin.agent_paths}})
      for (const std::string& path : *paths) places.push_back({path, kind, plugin.name + ':'});
  return places;
}

class Survey {
 public:
  Survey(const Settings& settings, const std::vector<std::string>& warnings)
      : settings_(settings), warnings_(warnings), reader_(settings) {}

  void note_used(const Report& report, const std::string& group) {
    for (const Json& row : report.data.items()) {
      const std::string path = real_path(settings_.resolved(row["path"].text()));
      seen_.insert(path);
      owners_[group + '/' + row["name"].text()] = reader_.shown(path);
    }
  }

  /// Goes through `folder`, which is `place.folder` or lies `depth` folders below it.
  void visit(const Place& place, const std::string& folder, std::size_t depth) {
    if (depth > max_depth || !is_directory(folder) || !entered_.insert(real_path(folder)).second)
      return;
    // All else in a skill's folder belongs to that skill.
    if (const std::string skill = join_path(folder, "SKILL.md");
        place.kind == "skills" && exists(skill))
      return consider(place, skill, depth);
    for (const std::string& name : list_directory(folder)) {
      const std::string path = join_path(folder, name);
      const std::string lower = lower_case(name);
      const bool may_be_meant =
          place.kind != "skills" || lower == "skill.md" || (depth == 0 && lower != "readme.md");
      if (is_directory(path) && !is_among(name, {".git", "node_modules"}))
        visit(place, path, depth + 1);
      else if (lower.ends_with(".md") && may_be_meant)
        consider(place, path, depth);
    }
  }

  Report report{"unused", "Skills, commands and agents not in use", "", Json::array()};

 private:
  void consider(const Place& place, const std::string& path, std::size_t depth) {
    if (!seen_.insert(real_path(path)).second) return;
    const std::string reason = reason_for(place, path, depth);
    report.text += fmt::format("{}: {}\n", reader_.shown(path), reason);
    report.data.push(Json::object({{"path", path}, {"reason", reason}}));
  }

  std::string reason_for(const Place& place, const std::string& path, std::size_t depth) {
    const std::string below = relative_to(path, place.folder);
    if (settings_.layout == Layout::bare) return "--bare reads none";
    if (!place.skipped.empty()) return place.skipped;
    if (contains('/' + below, "/.")) return "a name that starts with a dot is skipped";
    if (place.kind == "skills" && (depth != 1 || name_of(path) != "SKILL.md"))
      return fmt::format("a skill must be {}/NAME/SKILL.md", reader_.shown(place.folder));
    if (!path.ends_with(".md")) return "its name must end in .md";
    // A warning may be about a link to a folder above the file.
    for (std::string named = path; named.size() >= place.folder.size(); named = parent_of(named))
      for (const std::string& warning : warnings_)
        if (contains(warning, fmt::format("'{}'", reader_.shown(named))) &&
            !contains(warning, " hides "))
          return warning.substr(0, warning.find('\n'));
    const std::string name = place.prefix + name_in(place, below);
    if (const auto owner = owners_.find((place.kind == "agents" ? "agents/" : "skills/") + name);
        owner != owners_.end())
      return fmt::format("'{}' has the name '{}' first", owner->second, one_line(name, 100));
    return is_regular_file(path) ? "it is empty" : "it is no file, or a link to nothing";
  }

  std::string name_in(const Place& place, const std::string& below) {
    if (place.kind == "skills") return parent_of(below);
    const std::string stem = below.substr(0, below.rfind('.'));
    if (place.kind == "commands") return replace_all(stem, "/", ":");
    const auto file = reader_.read(join_path(place.folder, below), "");
    const std::string given = file ? FrontMatter::parse(file->text, below).text("name") : "";
    return given.empty() ? std::string(name_of(stem)) : given;
  }

  const Settings& settings_;
  const std::vector<std::string>& warnings_;
  Reader reader_;
  /// These hold real paths.
  std::set<std::string> seen_;
  std::set<std::string> entered_;
  /// The file that has each name, by "skills/NAME" or "agents/NAME".
  std::map<std::string, std::string> owners_;
};

}  // namespace

Report unused_files_report(const Settings& settings, const Report& skills, const Report& agents,
                           const std::vector<std::string>& warnings) {
  Survey survey(settings, warnings);
  survey.note_used(skills, "skills");
  survey.note_used(agents, "agents");
  for (const Place& place : places_of(settings)) survey.visit(place, place.folder, 0);
  if (survey.report.text.empty()) survey.report.text = "none\n";
  return survey.report;
}

}  // namespace raider
