#include "project/skills/catalogue.h"

#include <ranges>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "project/context/front_matter.h"
#include "project/skills/shell_lines.h"

namespace raider {
namespace {

constexpr std::size_t max_description = 1024;
constexpr std::size_t max_first_line = 250;

std::string without_extension(std::string_view name) {
  return std::string(name.ends_with(".md") ? name.substr(0, name.size() - 3) : name);
}

/// Of a skill: its folder's, or the stem of a flat file.
std::string name_for(const std::string& path) {
  return name_of(path) == "SKILL.md" ? std::string(name_of(parent_of(path)))
                                     : without_extension(name_of(path));
}

std::string description_of(const FrontMatter& file) {
  if (const std::string given = file.text("description"); !given.empty())
    return one_line(given, max_description);
  for (const std::string& line : split(first_characters(file.body, 8 * KiB), '\n'))
    if (!trim(line).empty() && !line.starts_with('#')) return one_line(line, max_first_line);
  return "";
}

Skill skill_from(FrontMatter file, const std::string& base) {
  return {.description = description_of(file),
          .argument_hint = one_line(file.text("argument-hint"), max_first_line),
          .model = file.text("model"),
          .allowed_tools = file.list("allowed-tools", ", "),
          .body = std::move(file.body),
          .argument_names = file.list("arguments", ", "),
          .paths = PathScope(base, file.list("paths", ",")),
          .is_for_model = !file.flag("disable-model-invocation", false),
          .is_for_user = file.flag("user-invocable", true)};
}

/// For the trust gate. The names of the arguments are part of what a command means.
std::vector<std::string> commands_of(const Skill& skill) {
  std::vector<std::string> commands;
  const std::string names = join(skill.argument_names, " ");
  for (const SkillPart& part : split_at_shell_lines(skill.body))
    if (part.is_shell)
      commands.push_back(names.empty()
                             ? std::string(part.text)
                             : fmt::format("(with the arguments {}) {}", names, part.text));
  return commands;
}

}  // namespace

Catalogue::Catalogue(const Settings& settings, Reader& reader)
    : settings_(settings), reader_(reader) {
  if (settings.layout == Layout::bare) return;
  add_all();
  warn_of_untrusted();
  listing_ = reveal("");
}

void Catalogue::add_all() {
  std::vector<std::pair<std::string, Origin>> folders;
  if (settings_.root != settings_.home)
    folders.push_back({join_path(settings_.root, ".raider"), {settings_.root}});
  if (!settings_.home.empty()) folders.push_back({join_path(settings_.home, ".raider"), {}});
  const ClaudeFiles claude = settings_.claude.value_or(ClaudeFiles());
  const Origin project{claude.project_folder};
  if (!claude.home_folder.empty()) folders.push_back({claude.home_folder, {}});
  if (settings_.claude) folders.emplace_back(join_path(project.project, ".claude"), project);

  for (const SkillSource& source : settings_.context.skills) add_source(source);
  for (const auto& [folder, origin] : folders) add_skills(join_path(folder, "skills"), origin);
  for (const std::string& folder : std::views::reverse(settings_.walk))
    add_skills(join_path(folder, ".agents/skills"), {folder == settings_.home ? "" : folder});
  for (const Plugin& plugin : claude.plugins)
    for (const std::string& path : plugin.skill_paths) {
      const std::string alone = join_path(path, "SKILL.md");
      if (!add(name_for(alone), alone, {.plugin = &plugin})) add_skills(path, {.plugin = &plugin});
    }

  for (const auto& [folder, origin] : folders) add_commands(join_path(folder, "commands"), origin);
  for (const Plugin& plugin : claude.plugins)
    for (const std::string& path : plugin.command_paths) {
      if (is_regular_file(path)) add(name_for(path), path, {.plugin = &plugin}, true);
      add_commands(path, {.plugin = &plugin});
    }
}

void Catalogue::add_source(const SkillSource& source) {
  // Naming a folder of the repository on the command line is not yet trusting what it runs.
  const bool is_projects = source.is_from_project || (settings_.repository != settings_.home &&
                                                      is_within(source.path, settings_.repository));
  const Origin origin{.project = is_projects ? settings_.root : "", .named_by = source.named_by};
  const Glob flat_files(source.glob.empty() ? "*.md" : source.glob);
  if (!exists(source.path))
    reader_.warn(fmt::format("no skills at '{}': it does not exist", reader_.shown(source.path)));
  else if (source.kind == SkillSource::Kind::file)
    add(name_for(source.path), source.path, origin);
  else
    add_skills(source.path, origin,
               source.kind == SkillSource::Kind::folder ? &flat_files : nullptr);
}

void Catalogue::add_skills(const std::string& folder, const Origin& origin,
                           const Glob* flat_files) {
  for (const std::string& name : reader_.list(folder, allowed_directory_of(origin))) {
    const std::string path = join_path(folder, name);
    if (flat_files != nullptr && flat_files->matches(name) && is_regular_file(path))
      add(name_for(path), path, origin);
    else
      add(name, join_path(path, "SKILL.md"), origin);
  }
}

void Catalogue::add_commands(const std::string& folder, const Origin& origin) {
  for (const std::string& file : reader_.markdown_below(folder, allowed_directory_of(origin)))
    add(replace_all(without_extension(file), "/", ":"), join_path(folder, file), origin, true);
}

AllowedDirectory Catalogue::allowed_directory_of(const Origin& origin) const {
  return origin.project.empty() ? AllowedDirectory() : reader_.allowed_directory_of(origin.project);
}

/// False if there is no such file.
bool Catalogue::add(const std::string& name, const std::string& path, const Origin& origin,
                    bool is_command) {
  const std::string full_name =
      one_line(origin.plugin != nullptr ? origin.plugin->name + ":" + name : name, max_first_line);
  if (const auto known = by_name_.find(full_name); known != by_name_.end()) {
    if (known->second.is_projects && origin.project.empty())
      reader_.warn_of_hiding(known->second.skill->path, path);
    return exists(path);
  }
  const std::optional<TextFile> file =
      reader_.read(path, allowed_directory_of(origin), origin.named_by);
  if (!file) return false;
  FrontMatter parsed = FrontMatter::parse(file->text, reader_.shown(path));
  if (!parsed.problem.empty()) reader_.warn(parsed.problem);
  if (parsed.body.empty() && parsed.fields.empty()) return true;

  Skill& skill = skills_.emplace_back(
      skill_from(std::move(parsed), origin.project.empty() ? settings_.root : origin.project));
  skill.name = full_name;
  skill.path = path;
  skill.is_command = is_command;
  if (origin.plugin != nullptr) skill.plugin_folder = origin.plugin->folder;
  for (std::string& rule : skill.allowed_tools)
    rule = replace_all(replace_all(rule, "${CLAUDE_SKILL_DIR}", parent_of(path)),
                       "${CLAUDE_PLUGIN_ROOT}", skill.plugin_folder);
  if (!origin.project.empty() &&
      !settings_.trust.admit_skill(reader_.shown(path), skill.allowed_tools, commands_of(skill))) {
    untrusted_.push_back(reader_.shown(path));
    skill.allowed_tools.clear();
    skill.shell_refusal = "the project is not trusted; 'raider trust' changes that";
  }
  if (settings_.claude && settings_.claude->disables_skill_shell)
    skill.shell_refusal = "disableSkillShellExecution is set";
  if (!origin.project.empty() && !settings_.trust.admits_all())
    skill.may_attach = [&reader = reader_, from = file->real_path](const std::string& mentioned) {
      if (is_directory(mentioned) || !reader.leads_to_users_file(from, real_path(mentioned)))
        return true;
      reader.warn(fmt::format(
          "not attaching '{}', which '{}' mentions: it did not come with the repository",
          reader.shown(mentioned), reader.shown(from)));
      return false;
    };
  by_name_[full_name] = {.skill = &skill, .is_projects = !origin.project.empty()};
  return true;
}

void Catalogue::warn_of_untrusted() {
  if (untrusted_.empty()) return;
  reader_.warn(fmt::format(
      "ignored the allowed-tools and shell lines of '{}'{}: the project is not trusted\n{}",
      untrusted_[0],
      untrusted_.size() > 1 ? fmt::format(" and {} more", untrusted_.size() - 1) : "", trust_hint));
  untrusted_.clear();
}

void Catalogue::enter(const std::string& directory) {
  if (settings_.claude) add_skills(join_path(directory, ".claude/skills"), {directory});
  add_skills(join_path(directory, ".agents/skills"), {directory});
  warn_of_untrusted();
}

std::string Catalogue::reveal(const std::string& touched_real_path) {
  std::string lines;
  for (auto& [name, entry] : by_name_) {
    const Skill& skill = *entry.skill;
    if (entry.is_listed || !skill.is_for_model) continue;
    if (!skill.paths.empty() && !skill.paths.covers(touched_real_path)) continue;
    entry.is_listed = true;
    lines +=
        fmt::format("- {}{}{}\n", name, skill.description.empty() ? "" : ": ", skill.description);
  }
  return lines;
}

const Skill* Catalogue::find(std::string_view name, Caller caller) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return nullptr;
  const Entry& entry = found->second;
  return (caller == Caller::user ? entry.skill->is_for_user : entry.is_listed) ? entry.skill
                                                                               : nullptr;
}

Report Catalogue::report() const {
  Report report{.key = "skills", .title = "Skills and commands", .data = Json::array()};
  for (const auto& [name, entry] : by_name_) {
    const Skill& skill = *entry.skill;
    std::vector<std::string> notes{reader_.shown(skill.path)};
    if (!skill.is_for_user) notes.emplace_back("not for the user");
    if (!skill.is_for_model) notes.emplace_back("not for the model");
    if (skill.is_for_model && !entry.is_listed) notes.emplace_back("waits for its paths");
    report.text +=
        fmt::format("{} ({}): {}\n", name, join(notes, ", "), one_line(skill.description, 80));
    report.data.push(Json::object({{"name", name},
                                   {"kind", skill.is_command ? "command" : "skill"},
                                   {"description", skill.description},
                                   {"path", skill.path},
                                   {"for_user", skill.is_for_user},
                                   {"for_model", entry.is_listed}}));
  }
  if (report.text.empty()) report.text = "none\n";
  return report;
}

}  // namespace raider
