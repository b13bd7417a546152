#include "options/options.h"

#include "common/text.h"

namespace raider {
namespace {

using Apply = std::function<void(const std::string&)>;

struct Section {
  std::string_view title;
  std::vector<Option> options;
};

Apply store_count(std::int64_t& target, std::string_view name) {
  return [&target, name](const std::string& value) {
    target = parse_integer(value).value_or(0);
    if (target < 1) throw UsageError("{} takes a whole number above 0, not '{}'", name, value);
  };
}

void choose_mode(Options& o, std::string_view name) {
  if (o.mode) throw UsageError("the permission mode is given twice");
  o.mode = mode_named(name);
  if (!o.mode)
    throw UsageError("unknown permission mode '{}'\nhint: choose one of {}", name, mode_names());
}

std::vector<Option> run_options(Options& o) {
  return {
      {"-r, --root DIR", "the project; default: the current directory", store(o.root)},
      {"-M, --mission TEXT", "instructions in place of the default ones",
       [&o](const std::string& text) { o.mission = text; }},
      {"-p, --print", "one run, never the REPL", turn_on(o.one_shot)},
      {"-n, --no-stdin", "leave standard input alone", turn_on(o.ignores_stdin)},
      {"--rpc", "take commands on stdin, write events", turn_on(o.rpc)},
      {"--no-session", "record nothing", turn_on(o.no_session)},
      {"--max-iterations N", "fail after N rounds of tool calls",
       store_count(o.max_iterations, "--max-iterations")},
  };
}

std::vector<Option> tool_options(Options& o) {
  return {
      {"--tool FILE", "offer this executable as a tool; repeatable", append(o.tool_files)},
      {"--permission-mode MODE", "default, acceptEdits, auto, plan, bypassPermissions",
       [&o](const std::string& name) { choose_mode(o, name); }},
      {"--dangerously-skip-permissions", "the mode bypassPermissions",
       [&o](const std::string&) { choose_mode(o, "bypassPermissions"); }},
  };
}

std::vector<Option> output_options(Options& o) {
  return {
      {"--events", "the canonical stream, with nothing cut", turn_on(o.events)},
      {"--trace", "show tool calls on stderr; default on a terminal",
       [&o](const std::string&) { o.trace = true; }},
      {"--no-trace", "hide them", [&o](const std::string&) { o.trace = false; }},
      {"--no-color", "no colours", turn_on(o.no_color)},
      {"--version", "print the version", turn_on(o.version)},
      {"-h, --help", "print this help", turn_on(o.help)},
  };
}

std::vector<Section> sections(Options& o) {
  return {{"Model", o.engine.options()},
          {"Run", run_options(o)},
          {"Tools", tool_options(o)},
          {"Machine output", o.format.options()},
          {"Other output", output_options(o)}};
}

void check_combinations(Options& o) {
  o.events = o.events || o.rpc;
  if (o.events && o.format.chosen())
    throw UsageError("{} and {} exclude each other", o.rpc ? "--rpc" : "--events",
                     o.format.chosen()->flag());
  if (o.rpc && !o.words.all.empty())
    throw UsageError("--rpc takes its prompts as commands on stdin");
}

}  // namespace

Options parse_command_line(const Arguments& arguments) {
  Options options;
  std::vector<Option> table;
  for (const Section& section : sections(options))
    table.insert(table.end(), section.options.begin(), section.options.end());
  options.words = parse_options(table, arguments);
  check_combinations(options);
  return options;
}

std::string help_text() {
  std::string text =
      "usage: raider [OPTION...] PROMPT...     one run; piped input is attached\n"
      "       raider tool [NAME]               list the tools, or run one on stdin\n";
  Options unused;
  for (const Section& section : sections(unused))
    text += fmt::format("\n{}\n{}", section.title, describe_options(section.options));
  return text + "\nThe manual is 'man raider'.\n";
}

}  // namespace raider
