// raider-journal: the sessions of a project.
#include <array>

#include "commands.h"
#include "common/raider/options.h"

using namespace raider;

namespace {

struct Subcommand {
  std::string_view name;
  std::string_view help;
  Exit (*run)(const Arguments&);
};

constexpr std::array subcommands{
    Subcommand{"tee", "record events in a session and copy them on", tee_command},
    Subcommand{"list", "list the sessions, newest first", list_command},
    Subcommand{"search", "list the sessions in which a text was said", search_command},
    Subcommand{"show", "print a session, event by event", show_command},
    Subcommand{"history", "print the conversation of a session for raider-engine", history_command},
    Subcommand{"last-run", "print the engine, model and mode of a session", last_run_command},
    Subcommand{"fork", "start a new session with the conversation of another", fork_command},
    Subcommand{"rm", "delete a session", remove_command},
    Subcommand{"prune", "delete the old sessions", prune_command},
};

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    for (const Subcommand& command : subcommands)
      if (!arguments.empty() && arguments[0] == command.name)
        return command.run({arguments.begin() + 1, arguments.end()});

    std::string synopsis = "raider-journal COMMAND [OPTION...]\n";
    for (const Subcommand& command : subcommands)
      synopsis += fmt::format("\n  {:<10}{}", command.name, command.help);
    if (!arguments.empty() && !arguments[0].starts_with('-'))
      throw UsageError("unknown command '{}'\nhint: see 'raider-journal --help'", arguments[0]);
    if (!parse_or_help(synopsis, {}, arguments)) return Exit::ok;
    throw UsageError("a command is needed\nhint: see 'raider-journal --help'");
  });
}
