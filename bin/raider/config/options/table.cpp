#include "config/options/table.h"

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

using Apply = std::function<void(const std::string&)>;

/// Marks an option that subagents get too. Their rights and their engine come with the AgentSpec.
constexpr bool inherited = true;

Apply store_given(std::optional<std::string>& target) {
  return [&target](const std::string& value) { target = value; };
}

Apply switch_to(std::optional<bool>& target, bool state) {
  return [&target, state](const std::string&) { target = state; };
}

/// An unset shell variable must not switch a safeguard off.
Apply store_word(std::string& target, std::string_view name) {
  return [&target, name](const std::string& value) {
    if (trim(value).empty()) throw UsageError("the value of {} is empty", name);
    target = value;
  };
}

template <class Target>
Apply store_count(Target& target, std::string_view name) {
  return [&target, name](const std::string& value) {
    target = parse_integer(value).value_or(0);
    if (target < 1) throw UsageError("{} takes a whole number above 0, not '{}'", name, value);
  };
}

Apply store_amount(std::optional<double>& target, std::string_view name) {
  return [&target, name](const std::string& value) {
    target = parse_number(value).value_or(0);
    if (target <= 0) throw UsageError("{} takes a number above 0, not '{}'", name, value);
  };
}

void choose_mode(Options& o, std::string_view name) {
  if (o.mode) throw UsageError("the permission mode is given twice");
  o.mode = mode_named(name);
  if (!o.mode)
    throw UsageError("unknown permission mode '{}'\nhint: choose one of {}", name, mode_names());
}

std::vector<Option> model_options(Options& o) {
  const auto fallback = [&o](const std::string& value) {
    if (value.empty() || value.starts_with(':'))
      throw UsageError("--fallback takes ENGINE:MODEL, not '{}'", value);
    o.fallback = value;
  };
  const auto provider = [&o](const std::string& value) {
    if (value.empty()) throw UsageError("--provider takes a host or an alias");
    o.provider = value;
  };
  std::vector<Option> options = o.engine.options();
  std::ranges::find(options, "option", &Option::name)->is_inherited = true;
  options.insert(
      options.end(),
      {{"--fallback ENGINE:MODEL", "takes over when retries are spent", fallback, inherited},
       {"--provider HOST|ALIAS", "run on the endpoint that its manifest declares", provider},
       {"--provider-endpoint ID", "which one, if there are several", store(o.provider_endpoint)},
       {"--allow-internal", "the provider may have a private address", turn_on(o.allow_internal)}});
  return options;
}

std::vector<Option> run_options(Options& o) {
  return {
      {"-r, --root DIR", "the project; default: the current directory", store(o.root)},
      {"-i, --interactive", "the REPL, also off a terminal", turn_on(o.interactive)},
      {"-p, --print", "one run, never the REPL", turn_on(o.one_shot)},
      {"--rpc", "take commands on stdin, write events", turn_on(o.rpc)},
      {"--work-in DIR", "", store(o.work_in), inherited},
      {"--subagent", "", turn_on(o.is_subagent)},
      {"-n, --no-stdin", "leave standard input alone", turn_on(o.ignores_stdin)},
      {"-f, --file FILE", "attach a file or an image; repeatable", append(o.attachments)},
      {"--schema FILE", "the answer is JSON that fits this schema",
       store_word(o.schema, "--schema")},
      {"--check COMMAND", "the run succeeds only once this command does",
       store_word(o.check, "--check")},
      {"--check-tries N", "how often the model may mend it; default 3",
       store_count(o.check_tries, "--check-tries")},
      {"--patch", "work in a copy, and print a diff", turn_on(o.patch)},
  };
}

std::vector<Option> limit_options(Options& o) {
  return {
      {"--max-iterations N", "fail after N requests to the model",
       store_count(o.max_iterations, "--max-iterations"), inherited},
      {"--max-tokens N", "... after N tokens, in and out",
       store_count(o.max_tokens, "--max-tokens"), inherited},
      {"--max-cost USD", "... after this cost", store_amount(o.max_cost, "--max-cost"), inherited},
      {"--max-time SECONDS", "... after this time", store_amount(o.max_seconds, "--max-time")},
  };
}

std::vector<Option> session_options(Options& o) {
  const auto history = [&o](const std::string& value) {
    o.full_history = value == "full";
    if (!o.full_history && value != "answers")
      throw UsageError("--history takes 'answers' or 'full', not '{}'", value);
  };
  return {
      {"--session ID", "continue that session", store_given(o.session)},
      {"--continue", "continue the newest one", turn_on(o.continues)},
      {"--history answers|full", "answers: resume without the old tool calls", history},
      {"--no-session", "record nothing", turn_on(o.no_session), inherited},
  };
}

std::vector<Option> context_options(Options& o) {
  return {
      {"-M, --mission TEXT", "instructions in place of the default ones", store_given(o.mission)},
      {"--bare", "no instruction files, skills or packs", turn_on(o.bare), inherited},
      {"--claude", "read Claude Code's files too; saved", turn_on(o.claude), inherited},
      {"--openai", "read AGENTS.md; saved", turn_on(o.openai), inherited},
      {"--codex", "the same", turn_on(o.openai), inherited},
      {"--skills DIR", "offer the skills in DIR; repeatable, saved", append(o.skill_folders),
       inherited},
      {"--pack NAME", "use this pack, not the default ones; repeatable", append(o.packs),
       inherited},
      {"--no-pack NAME", "switch this pack off; repeatable", append(o.no_packs), inherited},
      {"--detect", "detect packs, whatever the config says", switch_to(o.detect, true), inherited},
      {"--no-detect", "do not", switch_to(o.detect, false), inherited},
      {"--customize-prompt", "write the instructions file with the model",
       turn_on(o.customize_prompt)},
      {"--export-skill [PATH]", "write a guide to this set-up, and exit",
       store_given(o.export_skill)},
      {"--export-claude-skill [PATH]", "the same as a Claude Code skill",
       store_given(o.export_claude_skill)},
  };
}

std::vector<Option> tool_options(Options& o) {
  return {
      {"--tool FILE", "offer this executable as a tool; repeatable", append(o.tool_files)},
      {"--tools A,B", "offer only these; '' for none",
       [&o](const std::string& list) { o.only_tools = split(replace_all(list, " ", ","), ','); }},
      {"--tool-runner COMMAND", "run the tools through it, such as 'ssh HOST'",
       store_word(o.tool_runner, "--tool-runner")},
      {"--tool-root DIR", "the project's place there; default: the same path", store(o.tool_root)},
      {"--perl", "offer the Perl tools", turn_on(o.perl)},
  };
}

std::vector<Option> permission_options(Options& o) {
  const auto deny = [&o](const std::string& rule) {
    store_word(o.deny_rules.emplace_back(), "--deny")(rule);
  };
  const auto sandbox = [&o](const std::string& kind) {
    o.sandbox = kind.empty() ? Sandbox::roots : sandbox_named(kind);
    if (!o.sandbox) throw UsageError("--sandbox takes 'on', 'read-only' or 'off', not '{}'", kind);
  };
  return {
      {"--permission-mode MODE", "default, acceptEdits, auto, sandboxed, plan, bypassPermissions",
       [&o](const std::string& name) { choose_mode(o, name); }},
      {"--dangerously-skip-permissions", "the mode bypassPermissions",
       [&o](const std::string&) { choose_mode(o, "bypassPermissions"); }},
      {"--allow RULE", "such as 'Bash(make:*)'; repeatable", append(o.allow_rules)},
      {"--deny RULE", "such as 'Read(./.env)'; repeatable", deny},
      {"--sandbox[=read-only]", "commands write only in the root, and have no network", sandbox},
      {"--trust", "trust the project's settings for this run", turn_on(o.trust), inherited},
      {"--fail-on-denied", "a refused call fails the run", turn_on(o.fail_on_denied)},
      {"--permission-channel PATH", "", store(o.permission_channel)},
  };
}

std::vector<Option> output_options(Options& o) {
  std::vector<Option> options = o.format.options();
  options.insert(
      options.end(),
      {{"--events", "the canonical stream, with nothing cut", turn_on(o.events)},
       {"--deltas", "a stream also has the text as it arrives", turn_on(o.deltas)},
       {"--trace", "show tool calls on stderr; default on a terminal", switch_to(o.trace, true)},
       {"--no-trace", "hide them", switch_to(o.trace, false)},
       {"-q, --quiet", "no notes on stderr, only errors", turn_on(o.quiet)},
       {"--no-color", "no colours", turn_on(o.no_color)}});
  return options;
}

std::vector<Option> command_options(Options& o) {
  // Those without a member are handed on to the command's program as they are.
  const auto handed_on = [](const std::string&) {};
  std::vector<Option> options{
      {"--dry-run", "only show what the command would do", turn_on(o.dry_run)},
      {"--partial", "undo: go on without what cannot be restored", turn_on(o.partial)},
      {"--revoke", "trust: take it back", turn_on(o.revoke)},
      {"--brief", "session list: read only the ends of each journal", handed_on},
      {"--markdown", "session show: print a transcript to share", handed_on},
      {"--before RUN", "session fork: leave out this run and the later ones", handed_on},
      {"--older-than DAYS", "session prune: default 30", handed_on}};
  for (Option& option : options)
    option.apply = [&o, option](const std::string& value) {
      option.apply(value);
      o.command_options.push_back("--" + option.name());
    };
  return options;
}

std::vector<Option> other_options(Options& o) {
  return {
      {"--version", "print the version", turn_on(o.version)},
      {"-h, --help", "print this help", turn_on(o.help)},
  };
}

}  // namespace

std::vector<OptionSection> option_table(Options& o) {
  return {{"Model", model_options(o)},
          {"Run", run_options(o)},
          {"Limits", limit_options(o)},
          {"Session", session_options(o)},
          {"Context", context_options(o)},
          {"Tools", tool_options(o)},
          {"Permissions", permission_options(o)},
          {"Output", output_options(o)},
          {"Options of commands", command_options(o)},
          {"Other", other_options(o)}};
}

}  // namespace raider
