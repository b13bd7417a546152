// raider-hall: raiders as a service, and the commands that manage it.
#include <array>

#include "cli/commands.h"
#include "common/text/text.h"

using namespace raider;

namespace {

struct Subcommand {
  std::string_view name;
  std::string_view words;
  Exit (*run)(const Invocation&);
};

constexpr std::array<Subcommand, 13> subcommands{{
    {"init", "[DIR] [--name NAME] [OPTION...]", init_command},
    {"add-raider", "[DIR] NAME [OPTION...]", add_raider_command},
    {"start", "[DIR] [--daemon] [--acp-port N [--acp-host H]]", start_command},
    {"stop", "[DIR]", stop_command},
    {"status", "[DIR]", status_command},
    {"ps", "[DIR]", ps_command},
    {"spawn", "[DIR] NAME MISSION... [--attach]", spawn_command},
    {"attach", "[DIR] ID", attach_command},
    {"logs", "[DIR] ID [--follow]", logs_command},
    {"kill", "[DIR] ID", kill_command},
    {"session", "reset [DIR] BINDING", session_command},
    {"install", "[DIR] [OPTION...]", install_command},
    {"events", "[DIR] [PREFIX]", events_command},
}};

std::string synopsis_of(const Subcommand& subcommand) {
  return fmt::format("raider hall {} {}", subcommand.name, subcommand.words);
}

Exit run(const Arguments& arguments) {
  const std::string name = arguments.empty() ? "help" : arguments[0];
  std::vector<std::string> synopses;
  for (const Subcommand& subcommand : subcommands) {
    synopses.push_back(synopsis_of(subcommand));
    if (name == subcommand.name)
      return subcommand.run({synopses.back(), {arguments.begin() + 1, arguments.end()}});
  }
  if (!is_among(name, {"help", "--help", "-h", "--version"}))
    throw UsageError("unknown subcommand '{}'\nhint: 'raider hall help' lists them", name);
  print(name == "--version" ? version_line()
                            : "usage: " + join(synopses, "\n       ") +
                                  "\n\nEach takes --help. The manual is 'man raider-hall'.\n");
  return Exit::ok;
}

}  // namespace

int main(int argc, char** argv) { return program_main(argc, argv, run); }
