#include "project/context/context.h"

#include <unistd.h>

#include <array>
#include <ctime>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

std::string_view persona_of(const Settings& settings) {
  return settings.layout == Layout::claude ? "neutral" : "persona";
}

}  // namespace

Context::Context(const Options& options, const Settings& settings)
    : options_(options),
      settings_(settings),
      reader_(settings),
      opening_(options.mission ? std::string(trim(*options.mission))
                               : shipped_prompt(persona_of(settings))),
      memory_(options, settings, reader_),
      skills_(settings, reader_),
      packs_(options, settings, reader_) {}

std::string Context::system_prompt(const std::vector<std::string>& tool_names,
                                   const std::string& working_directory,
                                   bool has_small_window) const {
  std::vector<std::string> items{has_small_window && !options_.mission ? shipped_prompt("small")
                                                                       : opening_};
  for (const MemoryFile& file : memory_.files()) items.push_back(memory_.section(file));
  if (!skills_.listing().empty() && is_among("skill", tool_names))
    items.push_back(fmt::format("{}\n{}", shipped_prompt("skills"), trim(skills_.listing())));
  // A small model builds wrong paths on the directory, and does better with relative ones.
  if (!has_small_window)
    items.push_back(fmt::format("Working directory: {}\nTools: {}", working_directory,
                                tool_names.empty() ? "none" : join(tool_names, ", ")));
  for (const std::string& name : packs_.active())
    if (const std::string& text = packs_.get(name).text; !text.empty())
      items.push_back(fmt::format("Pack {}:\n{}", name, text));
  std::erase(items, "");
  return join(items, "\n---\n");
}

std::string Context::situation() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 64> time{};
  std::strftime(time.data(), time.size(), "%a %F %R %Z (%z)", ::localtime_r(&now, &local));
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  const std::string user =
      get_env("USER").value_or(get_env("LOGNAME").value_or(std::to_string(::getuid())));
  return one_line(fmt::format("[situation] {}, host {}, user {}", time.data(), host.data(), user),
                  400);
}

bool Context::mounts_perl() const {
  return settings_.context.perl.value_or(packs_.asking_for("perl") != nullptr);
}

std::vector<std::string> Context::tool_groups() const {
  std::vector<std::string> groups;
  if (mounts_perl()) groups.emplace_back("perl");
  bool has_skills = settings_.claude.has_value();
  for (const Skill& skill : skills_.all()) has_skills = has_skills || skill.is_for_model;
  if (has_skills) groups.emplace_back("skill");
  return groups;
}

std::vector<std::string> Context::instruction_files() const {
  std::vector<std::string> paths;
  for (const MemoryFile& file : memory_.files()) {
    paths.push_back(file.real_path);
    paths.insert(paths.end(), file.imports.begin(), file.imports.end());
  }
  return paths;
}

std::string Context::reminders_for(const std::string& touched_real_path,
                                   const std::string& active_root) {
  if (settings_.layout != Layout::bare && is_within(touched_real_path, settings_.root)) {
    std::string directory = settings_.root;
    for (const std::string& name : split(touched_real_path.substr(directory.size()), '/')) {
      directory = join_path(directory, name);
      if (!entered_.insert(directory).second) continue;
      memory_.enter(directory);
      skills_.enter(directory);
    }
  }
  std::vector<std::string> reminders;
  const auto reveal = [&](const std::string& path) {
    for (const MemoryFile& file : memory_.reveal(path))
      reminders.push_back(reminder(memory_.section(file)));
    if (const std::string lines = skills_.reveal(path); !lines.empty())
      reminders.push_back(reminder("The skill tool now also has:\n" + lines));
  };
  reveal(touched_real_path);
  // A file of a worktree counts as the project's file in the same place.
  if (!active_root.empty() && active_root != settings_.root &&
      is_within(touched_real_path, active_root))
    reveal(join_path(settings_.root, relative_to(touched_real_path, active_root)));
  return join(reminders, "\n");
}

std::vector<std::reference_wrapper<const Skill>> Context::commands() const {
  std::vector<std::reference_wrapper<const Skill>> commands;
  for (const Skill& skill : skills_.all())
    if (skill.is_for_user) commands.emplace_back(skill);
  return commands;
}

std::string Context::unknown_skill_error(std::string_view name) const {
  std::vector<std::string> names;
  for (const Skill& skill : skills_.all())
    if (find_skill(skill.name, Caller::model) != nullptr) names.push_back(skill.name);
  return fmt::format("unknown skill '{}'; available: {}", name,
                     names.empty() ? "none" : join(names, ", "));
}

Report Context::instructions_report() const {
  const std::string source = options_.mission ? "-M" : std::string(persona_of(settings_));
  Report report{.key = "instructions",
                .title = "Instructions",
                .text = options_.mission ? "the text of -M" : "the built-in " + source + " text",
                .data = Json::object({{"source", source}})};
  const std::string& file = settings_.context.instructions_file;
  if (!memory_.files().empty() && memory_.files()[0].path == file) {
    report.text += ", then " + reader_.shown(file);
    report.data.set("file", file);
  }
  if (const std::string legacy = join_path(settings_.root, ".raider.md");
      legacy != file && exists(legacy)) {
    report.text += "\nignored: .raider.md";
    report.data.set("ignored", legacy);
  }
  report.text += '\n';
  return report;
}

Report Context::perl_report() const {
  std::string reason = "nothing asks for them";
  if (const Pack* pack = packs_.asking_for("perl")) reason = fmt::format("pack '{}'", pack->name);
  if (settings_.context.perl)
    reason = options_.perl ? "--perl" : fmt::format("perl: {}", *settings_.context.perl);
  return {.key = "perl",
          .title = "Perl tools",
          .text = fmt::format("{} ({})\n", mounts_perl() ? "mounted" : "not mounted", reason),
          .data = Json::object({{"mounted", mounts_perl()}, {"reason", reason}})};
}

std::vector<Report> Context::reports() const {
  return {instructions_report(), memory_.report(), packs_.report(), perl_report(),
          skills_.report()};
}

}  // namespace raider
