#include "config/options/options.h"

#include "common/text/text.h"
#include "config/options/table.h"

namespace raider {
namespace {

bool holds_key(const std::string& name, const std::string& value) {
  return name == "api-key" || (name == "option" && value.starts_with("api_key="));
}

Option noted_in(Arguments& forwarded, Option option) {
  option.apply = [&forwarded, option](const std::string& value) {
    option.apply(value);
    if (holds_key(option.name(), value)) return;
    const bool has_value = option.needs_value() || !value.empty();
    forwarded.push_back("--" + option.name() + (has_value ? "=" + value : ""));
  };
  return option;
}

/// At most one of these may have been given.
void exclude(std::initializer_list<std::pair<bool, std::string>> flags) {
  std::vector<std::string> given;
  for (const auto& [is_given, name] : flags)
    if (is_given) given.push_back(name);
  if (given.size() > 1) throw UsageError("{} exclude each other", join(given, " and "));
}

void check_combinations(const Options& o) {
  const std::pair format{o.format.chosen().has_value(),
                         o.format.chosen().value_or(Format{}).flag()};
  const std::pair repl{o.interactive || o.customize_prompt,
                       std::string(o.interactive ? "-i" : "--customize-prompt")};
  exclude({format, {o.events, "--events"}, {repl.first && !o.rpc, repl.second}});
  exclude({format, {o.rpc, "--rpc"}});
  exclude({repl, {o.one_shot, "-p"}});
  exclude({{o.patch, "--patch"}, {repl.first || o.rpc, o.rpc ? "--rpc" : repl.second}});
  exclude({{o.patch || !o.work_in.empty(), "--patch or replay"},
           {!o.tool_runner.empty(), "--tool-runner"}});
  exclude({{o.session.has_value(), "--session"},
           {o.continues, "--continue"},
           {o.no_session, "--no-session"}});
  if (!o.tool_root.empty() && o.tool_runner.empty())
    throw UsageError("--tool-root needs --tool-runner");
  if (o.rpc && !o.words.all.empty())
    throw UsageError("--rpc takes its prompts as commands on stdin");
  if (o.provider.empty() && (o.allow_internal || !o.provider_endpoint.empty()))
    throw UsageError("{} needs --provider",
                     o.allow_internal ? "--allow-internal" : "--provider-endpoint");
}

}  // namespace

Options parse_command_line(const Arguments& arguments) {
  Options options;
  std::vector<Option> table;
  for (const OptionSection& section : option_table(options))
    for (const Option& option : section.options)
      table.push_back(noted_in(options.forwarded, option));
  options.words = parse_options(table, arguments);
  check_combinations(options);
  options.events = options.events || options.rpc;
  return options;
}

Arguments inherited_options(const Options& options) {
  Options unused;
  Arguments names;
  for (const OptionSection& section : option_table(unused))
    for (const Option& option : section.options)
      if (option.is_inherited) names.push_back("--" + option.name());
  Arguments words = options.forwarded;
  std::erase_if(words,
                [&](auto& word) { return !is_among(word.substr(0, word.find('=')), names); });
  return words;
}

}  // namespace raider
