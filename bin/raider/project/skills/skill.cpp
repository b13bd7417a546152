#include "project/skills/skill.h"

#include <algorithm>
#include <set>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "project/context/reader.h"
#include "project/skills/placeholders.h"
#include "project/skills/shell_lines.h"

namespace raider {
namespace {

/// A part of the body with its placeholders filled in.
struct Piece {
  std::string text;
  bool is_shell = false;
};

std::vector<Piece> pieces_of(const Skill& skill, const std::string& arguments,
                             const SkillHost& host) {
  Placeholders placeholders(skill, arguments, host);
  std::vector<Piece> pieces;
  for (const SkillPart& part : split_at_shell_lines(skill.body)) {
    if (!part.is_shell)
      pieces.push_back({placeholders.in_text(part.text)});
    else if (skill.shell_refusal.empty())
      pieces.push_back({placeholders.in_shell_line(part.text), true});
    else
      pieces.push_back({fmt::format("[shell line not run: {}]", skill.shell_refusal)});
  }
  if (!arguments.empty() && !placeholders.took_arguments())
    pieces.push_back({"\n\nARGUMENTS: " + arguments});
  return pieces;
}

ToolOutput call_bash(const std::string& command, const SkillHost& host, bool check_only) {
  if (auto output = host.call("run_shell", Json::object({{"command", command}}), check_only))
    return std::move(*output);
  throw Error(
      "its shell line '{}' is not allowed\n"
      "hint: add a Bash(...) rule to its allowed-tools, or pass one with --allow",
      one_line(command, 200));
}

/// For these, the status 1 is an answer.
bool only_says_no(std::string_view command) {
  const std::string_view last = command.substr(command.find_last_of("|;\n") + 1);
  const auto is_such = [](const std::vector<std::string>& words) {
    return !words.empty() &&
           is_among(words[0], {"grep", "egrep", "fgrep", "rg", "diff", "cmp", "test", "["});
  };
  return is_such(split_arguments(last)) || is_such(split_arguments(command));
}

std::string output_of(const std::string& command, const SkillHost& host) {
  const ToolOutput output = call_bash(command, host, false);
  const std::string_view content = trim(output.content);
  if (output.ok) return content == "(no output)" ? "" : std::string(content);
  const std::string_view headline = content.substr(0, content.find('\n'));
  if (headline == "Exit code 1" && only_says_no(command))
    return std::string(trim(content.substr(headline.size())));
  throw Error("its shell line '{}' failed: {}", one_line(command, 200), cut_middle(content, 2000));
}

/// The paths after each `@` that starts a word: @a or @"a b".
void add_mentions(std::string_view text, std::vector<std::string>& paths) {
  for (std::size_t at = text.find('@'); at < text.size(); at = text.find('@', at + 1)) {
    if (at > 0 && !trim(text.substr(at - 1, 1)).empty()) continue;
    const bool is_quoted = text.substr(at).starts_with("@\"");
    const std::string_view rest = text.substr(at + (is_quoted ? 2 : 1));
    const std::string path(rest.substr(0, rest.find_first_of(is_quoted ? "\"\n" : " \t\n")));
    if (!path.empty()) paths.push_back(path);
  }
}

std::string attachment(const std::string& mention, const SkillHost& host) {
  const std::string path = join_path(host.root, mention);
  const std::string role = is_directory(path) ? "list_folder" : "show_file";
  const Json arguments = Json::object({{"path", mention}});
  const std::optional<ToolOutput> output = host.call(role, arguments, false);
  if (!output || !output->ok) return "";
  return fmt::format("\n\n{}\n{}",
                     reminder(fmt::format("Called {} with {}", output->tool, arguments.dump())),
                     reminder(fmt::format("Result of {}:\n{}", output->tool, output->content)));
}

std::string render(const Skill& skill, const std::string& arguments, Caller caller,
                   const SkillHost& host) {
  const std::vector<Piece> pieces = pieces_of(skill, arguments, host);
  for (const Piece& piece : pieces)
    if (piece.is_shell) call_bash(piece.text, host, true);

  std::string text;
  if (caller == Caller::user)
    text = fmt::format(
        "<command-message>{0} is running</command-message>\n"
        "<command-name>/{0}</command-name>\n<command-args>{1}</command-args>\n\n",
        skill.name, arguments);
  if (!skill.is_command)
    text += fmt::format("Base directory for this skill: {}\n\n", parent_of(skill.path));
  std::vector<std::string> mentions;
  for (const Piece& piece : pieces) {
    text += piece.is_shell ? output_of(piece.text, host) : piece.text;
    if (!piece.is_shell && caller == Caller::user) add_mentions(piece.text, mentions);
  }
  std::set<std::string_view> attached;
  for (const std::string& mention : mentions) {
    const std::string path = join_path(host.root, mention);
    if (attached.insert(mention).second && exists(path) &&
        (contains(arguments, mention) || skill.may_attach(path)))
      text += attachment(mention, host);
  }
  return text;
}

}  // namespace

std::string render_skill(const Skill& skill, const std::string& arguments, Caller caller,
                         const SkillHost& host) {
  try {
    return render(skill, std::string(trim(arguments)), caller, host);
  } catch (const Error& error) {
    throw Error("cannot load '{}': {}", skill.name, error.what());
  }
}

}  // namespace raider
