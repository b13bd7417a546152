// raider-provider: provider manifests, and the aliases that pin them.
#include <algorithm>
#include <array>

#include "commands.h"
#include "common/text/text.h"

using namespace raider;

namespace {

struct Subcommand {
  std::string_view name;
  std::string_view words;
  std::string_view help;
  /// The long names of those that it takes.
  std::string_view options;
  Exit (*run)(const Invocation&);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"inspect", "HOST", "fetch, check and show its manifest", "json msgpack yaml allow-internal",
     inspect_command},
    {"add", "ALIAS HOST", "pin it under a name, after asking", "credential-env allow-internal",
     add_command},
    {"list", "", "the stored aliases", "json msgpack yaml", list_command},
    {"show", "ALIAS", "one of them", "json msgpack yaml", show_command},
    {"remove", "ALIAS", "delete one, after asking", "yes", remove_command},
    {"resolve", "HOST|ALIAS", "where 'raider --provider' would run",
     "json msgpack yaml allow-internal model provider-endpoint", resolve_command},
});

std::string synopsis() {
  std::string text = "raider-provider COMMAND [OPTION...]\n";
  for (const Subcommand& command : subcommands)
    text += fmt::format("\n  {:<8}{:<12}{}", command.name, command.words, command.help);
  return text;
}

/// They add their names to `used`.
std::vector<Option> options_for(Invocation& given, std::vector<std::string>& used) {
  std::vector<Option> options = given.format.document_options();
  options.insert(
      options.end(),
      {{"--allow-internal", "the host may have a private address", turn_on(given.allow_internal)},
       {"--credential-env NAME", "add: the variable that will hold the key",
        [&given](const std::string& name) { given.credential_env = name; }},
       {"--yes", "remove: do not ask", turn_on(given.yes)},
       {"-m, --model NAME", "resolve: which model", store(given.model)},
       {"--provider-endpoint ID", "resolve: which endpoint", store(given.endpoint)}});
  for (Option& option : options)
    option.apply = [&used, option](const std::string& value) {
      option.apply(value);
      used.push_back(option.name());
    };
  options.push_back({"--no-color", "", [](const std::string&) {}});
  return options;
}

Exit run(const Arguments& arguments) {
  Invocation given;
  std::vector<std::string> used;
  const auto words = parse_or_help(synopsis(), options_for(given, used), arguments);
  if (!words) return Exit::ok;
  const std::string name = words->all.empty() ? "" : words->all[0];
  const auto* const command = std::ranges::find(subcommands, name, &Subcommand::name);
  if (command == subcommands.end())
    throw UsageError("{}\nhint: see 'raider-provider --help'",
                     name.empty() ? "a command is needed" : "unknown command '" + name + "'");
  given.words.assign(words->all.begin() + 1, words->all.end());
  if (given.words.size() != split(command->words, ' ').size())
    throw UsageError("'{}' takes {}", name, command->words.empty() ? "no words" : command->words);
  for (const std::string& option : used)
    if (!is_among(option, split(command->options, ' ')))
      throw UsageError("'--{}' does not go with '{}'", option, name);
  return command->run(given);
}

}  // namespace

int main(int argc, char** argv) { return program_main(argc, argv, run); }
