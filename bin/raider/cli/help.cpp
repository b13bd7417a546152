#include "cli/help.h"

#include "cli/subcommand.h"
#include "config/options/table.h"

namespace raider {
namespace {

std::string usage_line(std::string_view usage, std::string_view help) {
  return fmt::format("       raider {:<37} {}\n", usage, help);
}

std::string as_usage(std::string lines) { return lines.replace(0, 6, "usage:"); }

}  // namespace

std::string help_text() {
  std::string text = usage_line("[OPTION...] PROMPT...", "one run; piped input is attached") +
                     usage_line("[OPTION...]", "the REPL");
  for (const Subcommand& command : subcommands()) text += usage_line(command.usage, command.help);
  Options unused;
  for (const OptionSection& section : option_table(unused))
    text += fmt::format("\n{}\n{}", section.title, describe_options(section.options));
  return as_usage(text) + "\nThe manual is 'man raider'.\n";
}

}  // namespace raider
