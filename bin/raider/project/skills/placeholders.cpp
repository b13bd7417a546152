#include "project/skills/placeholders.h"

#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "project/skills/shell_lines.h"
#include "project/skills/shell_quoting.h"

namespace raider {
namespace {

/// For each of them the line so far is read again, to see which quotes are open.
constexpr int max_in_shell_line = 256;

}  // namespace

Placeholders::Placeholders(const Skill& skill, std::string arguments, const SkillHost& host)
    : skill_(skill),
      arguments_(std::move(arguments)),
      words_(split_arguments(arguments_)),
      variables_{{"${CLAUDE_SKILL_DIR}", parent_of(skill.path)},
                 {"${CLAUDE_PROJECT_DIR}", host.root},
                 {"${CLAUDE_SESSION_ID}", host.session}} {
  if (!skill.plugin_folder.empty()) variables_["${CLAUDE_PLUGIN_ROOT}"] = skill.plugin_folder;
}

std::string Placeholders::fill(std::string_view text, bool is_shell) {
  std::string filled;
  int count = 0;
  while (!text.empty()) {
    if (text.starts_with("\\$")) {
      filled += '$';
      text.remove_prefix(2);
      continue;
    }
    const std::optional<Value> value = text[0] == '$' ? value_at(text) : std::nullopt;
    if (value && is_shell && ++count > max_in_shell_line)
      throw Error("a shell line has more than {} placeholders", max_in_shell_line);
    if (!value)
      filled += text[0];
    else if (!is_shell)
      filled += value->text;
    else if (value->words)
      append_as_data(filled, *value->words);
    else
      append_path(filled, value->text);
    if (value && value->words) took_arguments_ = true;
    text.remove_prefix(value ? value->length : 1);
  }
  return filled;
}

std::optional<Placeholders::Value> Placeholders::value_at(std::string_view rest) const {
  for (const auto& [variable, value] : variables_)
    if (rest.starts_with(variable)) return Value{variable.size(), value};
  if (constexpr std::string_view indexed = "$ARGUMENTS["; rest.starts_with(indexed)) {
    const std::string_view index = leading_name(rest.substr(indexed.size()));
    const std::size_t close = indexed.size() + index.size();
    if (rest.substr(close).starts_with(']')) return word_at(index, close + 1);
  }
  const std::string_view name = leading_name(rest.substr(1));
  if (name == "ARGUMENTS") return Value{1 + name.size(), arguments_, words_};
  for (std::size_t position = 0; position < skill_.argument_names.size(); ++position) {
    const std::string& known = skill_.argument_names[position];
    // A name may hold a hyphen, so it can be longer than `name`.
    if (!rest.substr(1).starts_with(known) || !leading_name(rest.substr(1 + known.size())).empty())
      continue;
    if (position >= words_.size()) return Value{1 + known.size(), "", std::vector<std::string>()};
    return word_at(std::to_string(position), 1 + known.size());
  }
  return word_at(name, 1 + name.size());
}

std::optional<Placeholders::Value> Placeholders::word_at(std::string_view index,
                                                         std::size_t length) const {
  const std::int64_t position = parse_integer(index).value_or(-1);
  if (position < 0 || position >= std::ssize(words_)) return std::nullopt;
  const std::string& word = words_[static_cast<std::size_t>(position)];
  return Value{length, word, std::vector{word}};
}

}  // namespace raider
