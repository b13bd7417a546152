#include "cli/help.h"

#include <map>

#include "cli/hand_over.h"
#include "cli/subcommand.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/install.h"
#include "config/options/table.h"

namespace raider {
namespace {

std::string usage_line(std::string_view usage, std::string_view help) {
  return fmt::format("       raider {:<37} {}\n", usage, help);
}

std::string as_usage(std::string lines) { return lines.replace(0, 6, "usage:"); }

/// Maps each topic to the file of its page.
std::map<std::string, std::string> manual_pages() {
  constexpr std::string_view prefix = "raider-";
  std::map<std::string, std::string> pages;
  for (const char* section : {"man1", "man5", "man7"}) {
    const std::string folder = normal_path(share_path(join_path("../man", section)));
    for (const std::string& name : list_directory(folder)) {
      const std::string page = name.substr(0, name.find('.'));
      if (page == "raider" || page.starts_with(prefix))
        pages[page == "raider" ? page : page.substr(prefix.size())] = join_path(folder, name);
    }
  }
  return pages;
}

/// Returns nothing if `name` is no command.
std::string command_help(const std::string& name) {
  std::string text;
  std::string flags;
  std::string_view page;
  for (const Subcommand& command : subcommands()) {
    if (command.name() != name || command.page.empty()) continue;
    text += usage_line(command.usage, command.help);
    flags += fmt::format(" --root {}", command.takes);
    if (command.output != Subcommand::Output::text) flags += " --json --msgpack --yaml";
    page = command.page;
  }
  if (text.empty()) return "";
  Options unused;
  std::vector<Option> options;
  for (const OptionSection& section : option_table(unused))
    for (const Option& option : section.options)
      if (is_among("--" + option.name(), split(flags, ' '))) options.push_back(option);
  return fmt::format("{}\n{}\n'raider --help' has all options. The manual is 'man raider-{}'.\n",
                     as_usage(text), describe_options(options), page);
}

std::string general_help() {
  std::string text = usage_line("[OPTION...] PROMPT...", "one run; piped input is attached") +
                     usage_line("[OPTION...]", "the REPL");
  for (const Subcommand& command : subcommands()) text += usage_line(command.usage, command.help);
  Options unused;
  for (const OptionSection& section : option_table(unused))
    text += fmt::format("\n{}\n{}", section.title, describe_options(section.options));
  return as_usage(text) + "\nThe manual is 'man raider'.\n";
}

}  // namespace

std::vector<std::string> help_topics() {
  std::vector<std::string> topics;
  for (const Subcommand& command : subcommands()) topics.emplace_back(command.name());
  for (const auto& [topic, file] : manual_pages()) topics.push_back(topic);
  return topics;
}

Exit show_help(const std::string& topic) {
  hand_over_if_own_program({topic, "--help"});
  const std::string text = command_help(topic);
  if (const auto pages = manual_pages(); text.empty() && pages.contains(topic))
    exec(Arguments{"man", pages.at(topic)});
  print(text.empty() ? general_help() : text);
  return Exit::ok;
}

}  // namespace raider
