#include "cli/completion_words.h"

#include "common/raider/engines.h"
#include "common/text/text.h"
#include "config/options/table.h"

namespace raider {
namespace {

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
  flag.value = flag.choices.empty() ? Flag::Value::text : Flag::Value::choice;
  if (placeholder == "FILE") flag.value = Flag::Value::file;
  if (placeholder == "DIR") flag.value = Flag::Value::directory;
  return flag;
}

}  // namespace

std::vector<Flag> all_flags() {
  Options unused;
  std::vector<Flag> flags;
  for (const OptionSection& section : option_table(unused))
    for (const Option& option : section.options)
      if (!option.help.empty()) flags.push_back(flag_of(option));
  return flags;
}

}  // namespace raider
