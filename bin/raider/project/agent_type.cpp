#include "project/agent_type.h"

#include <algorithm>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/engines.h"
#include "common/raider/install.h"
#include "project/context/front_matter.h"
#include "project/context/reader.h"

namespace raider {
namespace {

/// Whoever names one of a family needs the others to make use of it.
bool in_same_family(const std::string& wanted, const Tool& tool, const std::vector<Tool>& tools) {
  const auto named =
      std::ranges::find_if(tools, [&](const Tool& other) { return other.is_named(wanted); });
  if (tool.group == "tasks" || tool.group == "todo")
    return wanted == "TodoWrite" || (named != tools.end() && named->group == tool.group);
  if (named == tools.end()) return false;
  return (named->is_named("Edit") && tool.is_named("MultiEdit")) ||
         (named->is_named("Bash") && (tool.is_named("TaskOutput") || tool.is_named("TaskStop")));
}

class Finder {
 public:
  explicit Finder(const Settings& settings) : reader(settings) {}

  void add_folder(const std::string& folder, const AllowedDirectory& allowed_directory,
                  const std::string& prefix = "") {
    if (is_regular_file(folder)) return add_file(folder, allowed_directory, prefix);
    for (const std::string& name : reader.markdown_below(folder, allowed_directory))
      add_file(join_path(folder, name), allowed_directory, prefix);
  }

  Reader reader;
  std::vector<AgentType> types;

 private:
  void add_file(const std::string& path, const AllowedDirectory& allowed_directory,
                const std::string& prefix) {
    const auto file = reader.read(path, allowed_directory);
    if (!file) return;
    const FrontMatter matter = FrontMatter::parse(file->text, reader.shown(path));
    if (!matter.problem.empty()) reader.warn(matter.problem);
    const std::string_view file_name = name_of(path);
    const std::string name = matter.text("name");
    AgentType type{
        .name =
            prefix + (name.empty() ? std::string(file_name.substr(0, file_name.rfind('.'))) : name),
        .description = one_line(matter.text("description"), 1000),
        .body = matter.body,
        .path = reader.shown(path),
        .disallowed_tools = matter.list("disallowedTools", ", "),
        .model = matter.text("model"),
        .skills = matter.list("skills", ", "),
        .is_isolated = matter.text("isolation") == "worktree",
        .is_read_only = matter.flag("read-only", false)};
    if (const auto tools = matter.list("tools", ", ");
        matter.fields.has("tools") && !is_among("*", tools))
      type.tools = tools;
    for (std::string& skill : matter.fields["briefing"]["skills"].strings())
      type.skills.push_back(std::move(skill));
    const auto known = std::ranges::find(types, type.name, &AgentType::name);
    if (const auto own = of_project_.find(type.name);
        own != of_project_.end() && allowed_directory.empty() && !path.starts_with(share_path("")))
      reader.warn_of_hiding(own->second, path);
    if (known == types.end() && !allowed_directory.empty()) of_project_[type.name] = path;
    if (type.description.empty())
      reader.warn(fmt::format("skipping the agent '{}': it has no description", type.path));
    else if (known == types.end())
      types.push_back(std::move(type));
  }

  /// The files of the project's types, by their names.
  std::map<std::string, std::string> of_project_;
};

}  // namespace

std::vector<std::string> AgentType::pick_from(const std::vector<Tool>& callers,
                                              bool may_delegate) const {
  std::vector<std::string> picked;
  for (const Tool& tool : callers) {
    const auto names_it = [&](const std::string& wanted) {
      return tool.is_named(wanted) || in_same_family(wanted, tool, callers);
    };
    const bool is_callers_own = is_among(tool.group, {"person", "planning", "repl", "worktree"});
    const bool is_barred = (tool.group == "agent" && (is_read_only || !may_delegate)) ||
                           (is_read_only && tool.effect == Effect::write);
    if (is_callers_own || is_barred || std::ranges::any_of(disallowed_tools, names_it)) continue;
    if (!tools || std::ranges::any_of(*tools, names_it)) picked.push_back(tool.name);
  }
  return picked;
}

std::vector<AgentType> find_agent_types(const Settings& settings,
                                        std::vector<std::string>& warnings) {
  Finder finder(settings);
  if (settings.layout != Layout::bare) {
    finder.add_folder(join_path(settings.root, ".raider/agents"),
                      finder.reader.allowed_directory_of(settings.root));
    if (!settings.home.empty()) finder.add_folder(join_path(settings.home, ".raider/agents"), "");
  }
  if (const auto& claude = settings.claude) {
    finder.add_folder(join_path(claude->project_folder, ".claude/agents"),
                      finder.reader.allowed_directory_of(claude->project_folder));
    if (!claude->home_folder.empty())
      finder.add_folder(join_path(claude->home_folder, "agents"), "");
    for (const Plugin& plugin : claude->plugins)
      for (const std::string& path : plugin.agent_paths)
        finder.add_folder(path, "", plugin.name + ':');
  }
  finder.add_folder(share_path("agents"), "");
  warnings = finder.reader.warnings();
  return std::move(finder.types);
}

std::string model_for(const std::string& wish, const Settings& settings) {
  if (const auto mapped = settings.agents.models.find(wish); mapped != settings.agents.models.end())
    return mapped->second;
  const std::string& engine = settings.engine.engine;
  std::string model = full_model_name(find_engine(engine), wish);
  return model != wish || (engine == "anthropic" && wish.starts_with("claude-"))
             ? model
             : settings.engine.model;
}

}  // namespace raider
