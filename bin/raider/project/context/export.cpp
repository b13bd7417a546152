#include "project/context/export.h"

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "core/mode.h"

namespace raider {
namespace {

std::string cell(std::string_view text) { return replace_all(one_line(text, 200), "|", "\\|"); }

/// `name(required, [optional])`
std::string signature_of(const Tool& tool) {
  const std::vector<std::string> required = tool.parameters["required"].strings();
  std::vector<std::string> names = required;
  for (const auto& [name, schema] : tool.parameters["properties"].members())
    if (!is_among(name, required)) names.push_back(fmt::format("[{}]", name));
  return fmt::format("{}({})", tool.name, join(names, ", "));
}

/// No engine option is named: a URL can hold a secret, and the file is meant to be shared.
std::string guide(const Settings& settings, const Context& context,
                  const std::vector<Tool>& tools) {
  const std::string packs = join(context.active_packs(), ", ");
  std::string text = fmt::format(
      "{}\n\n## In this project\n\n- Engine: {}\n- Model: {}\n- Permission mode: {}\n- Packs: {}\n"
      "\n## Tools\n\n| Tool | Effect | Purpose |\n|---|---|---|\n",
      shipped_prompt("guide"), cell(settings.engine.engine), cell(settings.engine.model),
      name_of(settings.permissions.mode), packs.empty() ? "none" : cell(packs));
  for (const Tool& tool : tools)
    text += fmt::format("| `{}` | {} | {} |\n", cell(signature_of(tool)), name_of(tool.effect),
                        cell(tool.description.substr(0, tool.description.find(". "))));
  std::string commands;
  for (const Skill& skill : context.commands())
    if (is_within(skill.path, settings.repository) && skill.name != "raider")
      commands += fmt::format("- `raider /{}`: {}\n", skill.name, skill.description);
  return commands.empty() ? text : fmt::format("{}\n## Commands\n\n{}", text, commands);
}

/// The real path of `path`, which must not pass through a symlink of the repository.
std::string safe_target(const std::string& path, const std::string& repository) {
  std::string real = "/";
  for (const std::string& name : split(path, '/')) {
    const std::string next = normal_path(join_path(real, name));
    const bool is_shipped = is_within(real, repository);
    real = real_path(next);
    if (is_shipped && real != next)
      throw Error(
          "cannot write '{}': '{}' is a symbolic link\n"
          "hint: remove the link, or name another path",
          path, next);
  }
  if (exists(real) && !is_regular_file(real))
    throw Error("cannot write '{}': not a regular file", path);
  return real;
}

/// The last line of an export, by which a later one knows that nobody has changed it.
std::string seal_of(std::string_view text) {
  return fmt::format("\n<!-- Exported by raider: {} -->\n", sha256_hex(text).substr(0, 16));
}

bool is_untouched_export(std::string_view text) {
  const std::string_view body = text.substr(0, text.rfind("\n<!--"));
  return text.substr(body.size()) == seal_of(body);
}

}  // namespace

std::string export_skill(SkillFormat format, const std::string& path, const Settings& settings,
                         const Context& context, const std::vector<Tool>& tools) {
  const bool for_claude = format == SkillFormat::claude;
  const std::string usual = for_claude ? ".claude/skills/raider/SKILL.md" : "RAIDER-SKILL.md";
  std::string target =
      safe_target(join_path(settings.root, path.empty() ? usual : path), settings.repository);
  if (const auto old = read_file_if_exists(target);
      old && !old->empty() && !is_untouched_export(*old))
    throw Error(
        "not replacing '{}': it is not as an export left it\nhint: remove it, or name another path",
        target);
  const std::string text = (for_claude ? shipped_prompt("guide-front-matter") + "\n\n" : "") +
                           guide(settings, context, tools);
  make_directories(parent_of(target));
  write_atomically(target, text + seal_of(text));
  return target;
}

Exit export_skills(const Options& options, const Settings& settings, const Context& context,
                   const std::vector<Tool>& tools) {
  for (const auto& [format, path] : {std::pair(SkillFormat::plain, options.export_skill),
                                     std::pair(SkillFormat::claude, options.export_claude_skill)}) {
    if (!path) continue;
    const std::string file =
        export_skill(format, path->empty() ? "" : absolute_path(*path), settings, context, tools);
    print(fmt::format("wrote {}\n", plain_text(file)));
  }
  return Exit::ok;
}

}  // namespace raider
