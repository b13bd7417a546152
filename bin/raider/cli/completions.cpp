#include <set>

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/subcommand.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/engines.h"
#include "common/raider/install.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "config/options/table.h"

namespace raider {
namespace {

/// An option, as a shell has to know it.
struct Flag {
  enum class Value { none, text, file, directory, choice };

  std::string name;
  /// Empty if it has none.
  std::string letter;
  std::string help;
  Value value = Value::none;
  std::vector<std::string> choices;
};

using Value = Flag::Value;

bool is_literal(std::string_view word) { return !word.empty() && word[0] >= 'a' && word[0] <= 'z'; }

std::vector<std::string> choices_of(const Option& option, std::string_view placeholder) {
  if (is_literal(placeholder)) return split(placeholder, '|');
  if (placeholder == "MODE") return split(replace_all(mode_names(), " ", ""), ',');
  return option.name() == "engine" ? engine_names() : std::vector<std::string>();
}

Flag flag_of(const Option& option) {
  Flag flag{.name = option.name(),
            .letter = std::string(option.letter() != 0 ? 1 : 0, option.letter()),
            .help = std::string(option.help)};
  if (!option.needs_value()) return flag;
  const std::string_view placeholder = option.usage.substr(option.usage.rfind(' ') + 1);
  flag.choices = choices_of(option, placeholder);
  flag.value = flag.choices.empty() ? Value::text : Value::choice;
  if (placeholder == "FILE") flag.value = Value::file;
  if (placeholder == "DIR") flag.value = Value::directory;
  return flag;
}

/// Returns the visible rows of the option table.
std::vector<Flag> all_flags() {
  Options unused;
  std::vector<Flag> flags;
  for (const OptionSection& section : option_table(unused))
    for (const Option& option : section.options)
      if (!option.help.empty()) flags.push_back(flag_of(option));
  return flags;
}

std::string bash_line(const Flag& flag) {
  std::string how = "-W " + shell_quote(join(flag.choices, " "));
  if (flag.value == Value::file) how = "-f";
  if (flag.value == Value::directory) how = "-d";
  if (flag.value == Value::none) return "";
  return fmt::format("  --{}{}) how=({}) ;;\n", flag.name,
                     flag.letter.empty() ? "" : " | -" + flag.letter, how);
}

std::string zsh_line(const Flag& flag) {
  std::string rest = "[" + replace_all(flag.help, "]", "\\]") + "]";
  if (flag.value == Value::text) rest += ":value: ";
  if (flag.value == Value::file) rest += ":file:_files";
  if (flag.value == Value::directory) rest += ":directory:_files -/";
  if (flag.value == Value::choice) rest += ":value:(" + join(flag.choices, " ") + ")";
  std::string line =
      "  " + shell_quote("*--" + flag.name + (flag.value == Value::none ? "" : "=") + rest);
  return line + (flag.letter.empty() ? "" : " " + shell_quote("*-" + flag.letter + rest)) + '\n';
}

std::string fish_line(const Flag& flag) {
  std::string how;
  if (flag.value == Value::text) how = " -x";
  if (flag.value == Value::file) how = " -rF";
  if (flag.value == Value::directory) how = " -xa '(__fish_complete_directories)'";
  if (flag.value == Value::choice) how = " -xa " + shell_quote(join(flag.choices, " "));
  return fmt::format("complete -c raider -l {}{}{} -d {}\n", flag.name,
                     flag.letter.empty() ? "" : " -s " + flag.letter, how, shell_quote(flag.help));
}

}  // namespace

std::string completions_for(std::string_view shell) {
  const auto line_of = shell == "bash" ? bash_line : shell == "zsh" ? zsh_line : fish_line;
  std::string lines;
  std::vector<std::string> names;
  for (const Flag& flag : all_flags()) {
    lines += line_of(flag);
    names.push_back("--" + flag.name);
  }
  std::set<std::string> pairs;
  for (const Subcommand& command : subcommands()) {
    pairs.insert(fmt::format("raider:{}", command.name()));
    for (const std::string& second : command.second_words())
      pairs.insert(fmt::format("{}:{}", command.name(), second));
  }
  for (const std::string& topic : help_topics()) pairs.insert("help:" + topic);
  std::string script = read_file(share_path(fmt::format("completions/{}.in", shell)));
  script = replace_all(script, "@OPTIONS@\n", lines);
  return replace_all(replace_all(script, "@NAMES@", join(names, " ")), "@WORDS@",
                     join({pairs.begin(), pairs.end()}, " "));
}

}  // namespace raider
