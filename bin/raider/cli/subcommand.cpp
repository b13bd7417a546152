#include "cli/subcommand.h"

#include "common/text/text.h"

namespace raider {
namespace {

using Claim = Subcommand::Claim;

bool is_literal(std::string_view part) { return part[0] >= 'a' && part[0] <= 'z'; }

bool may_be_session_id(std::string_view word) {
  if (word == "last") return true;
  if (word.size() == 4) return word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return word.size() > 4 &&
         word.substr(0, 8).find_first_not_of("0123456789") == std::string_view::npos &&
         word.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

bool fits(const Subcommand& command, Words words) {
  const bool leads = words.before_options > 0;
  const std::size_t dashes = command.usage.find(" [-- ");
  if (words.before_dashes != words.all.size() && dashes == std::string_view::npos) return false;
  words.all.resize(words.before_dashes);
  const std::vector<std::string> parts = split(command.usage.substr(0, dashes), ' ');
  if (words.all.size() > parts.size() || (command.claim == Claim::only_first && !leads))
    return false;
  const bool cannot_be_prompt = leads && command.claim != Claim::if_all_fit;
  for (std::size_t i = 0; i < words.all.size(); ++i) {
    const std::string& word = words.all[i];
    if (is_literal(parts[i]) && !is_among(word, split(parts[i], '|'))) return false;
    if (contains(parts[i], "ID") && !cannot_be_prompt && !may_be_session_id(word)) return false;
    if (contains(parts[i], "TOPIC") && contains(word, " ")) return false;
    if (contains(parts[i], "JSON") && !trim(word).starts_with('{')) return false;
  }
  // A command whose JSON is missing says so itself.
  return words.all.size() == parts.size() || parts[words.all.size()].starts_with('[') ||
         parts[words.all.size()] == "JSON";
}

const Subcommand* find_subcommand(const Words& words) {
  if (words.before_dashes == 0) return nullptr;
  std::vector<std::string> forms;
  bool is_claimed = false;
  for (const Subcommand& command : subcommands()) {
    if (command.name() != words.all[0]) continue;
    if (command.run != nullptr && fits(command, words)) return &command;
    is_claimed |= command.run != nullptr && command.claim != Claim::if_all_fit;
    forms.push_back(fmt::format("'{}'", trim(command.usage.substr(command.name().size()))));
  }
  if (!is_claimed || words.before_options == 0 || words.before_dashes != words.all.size())
    return nullptr;
  throw UsageError("'{}' takes {}\nhint: quote a prompt that starts with it", words.all[0],
                   join(forms, " or "));
}

/// An option that is ignored would do what the user meant to preview, or print text to a parser.
void refuse_misplaced_options(const Subcommand& command, const Options& options) {
  const std::vector<std::string>& words = options.words.all;
  const std::string title = command.second_words().empty() ? words[0] : words[0] + ' ' + words[1];
  for (const std::string& word : options.forwarded) {
    const std::string name = word.substr(0, word.find('='));
    if (is_among(name, split(command.refuses, ' ')) ||
        (is_among(name, options.command_options) && !contains(command.takes, name)))
      throw UsageError("{} does not go with '{}'", name, title);
  }
  if (!options.is_machine_output()) return;
  if (command.output == Subcommand::Output::text)
    throw UsageError("'{}' has no machine output", title);
  if (const auto& format = options.format.chosen();
      command.output == Subcommand::Output::document && (!format || format->is_stream))
    throw UsageError("'{}' has no events\nhint: use --json, --msgpack or --yaml", title);
}

}  // namespace

std::vector<std::string> Subcommand::second_words() const {
  const std::vector<std::string> parts = split(usage, ' ');
  return parts.size() > 1 && is_literal(parts[1]) ? split(parts[1], '|') : Arguments{};
}

void hand_over_if_own_program(const Arguments& arguments) {
  const std::string second = arguments.size() > 1 ? arguments[1] : "";
  bool takes_any_words = false;
  bool has_ours = false;
  for (const Subcommand& command : subcommands()) {
    if (arguments.empty() || command.name() != arguments[0]) continue;
    if (command.run != nullptr)
      has_ours = true;
    else if (is_among(second, command.second_words()))
      return command.hand_over(arguments);
    else
      takes_any_words = command.claim == Claim::first_word;
  }
  // Where a name has both, as `acp` has, options alone mean ours.
  const bool has_only_options =
      second.empty() || (second[0] == '-' && !is_among(second, {"-h", "--help"}));
  if (takes_any_words && !(has_ours && has_only_options)) hand_over_to_own_program(arguments);
}

const Subcommand* subcommand_of(const Options& options) {
  const Subcommand* command = find_subcommand(options.words);
  if (command != nullptr)
    refuse_misplaced_options(*command, options);
  else if (!options.command_options.empty())
    throw UsageError("a run has no {}", options.command_options[0]);
  return command;
}

}  // namespace raider
