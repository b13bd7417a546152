// A command line, as the permission rules split it. Nothing is run.
#include <algorithm>

#include "common/shell/command_prefix.h"
#include "common/shell/invocations.h"
#include "common/shell/read_only.h"
#include "common/text/text.h"
#include "fuzz.h"
#include "project/skills/shell_lines.h"
#include "project/skills/shell_quoting.h"

namespace raider {
namespace {

bool is_understood(const Script& script) { return script.opaque.empty(); }

void check_command(const SimpleCommand& command) {
  const std::vector<std::string> values = command.values();
  require(join(values, " ").starts_with(prefix_to_allow(command)), "a prefix starts its command");
  if (may_be_read_only(command) && reading_of(values))
    require(std::ranges::none_of(command.words, &ShellWord::is_computed),
            "a command that only reads has no computed word");
}

void check_quoting(const std::string& word) {
  std::string command = "echo ";
  append_as_data(command, {word});
  const Script script = parse_shell(command);
  if (!is_understood(script)) return;
  require(script.commands.size() == 1 && script.commands[0].words.size() == 2 &&
              script.commands[0].words[1].value == word,
          "a quoted word is read as that word");
}

}  // namespace

void fuzz(std::string_view input) {
  const Script script = parse_shell(input);
  require(script.is_complete || !is_understood(script), "what is not read to its end is opaque");
  require(script.is_complete || invocations_of(script).has_unknown,
          "what is not read to its end may start anything");
  for (const auto& words : invocations_of(script).known)
    require(!words.empty(), "an invocation has a program");
  for (const SimpleCommand& command : script.commands) check_command(command);

  const Script longer = parse_shell(std::string(input) + "\n\nlast");
  if (is_understood(longer))
    require(!longer.commands.empty() && !longer.commands.back().words.empty() &&
                longer.commands.back().words.back().value == "last",
            "no later line gets lost");

  require(split_arguments(input).size() <= input.size(), "no argument comes from nowhere");
  if (input.find('\0') == std::string_view::npos) check_quoting(std::string(input));
}

}  // namespace raider
