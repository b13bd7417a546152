#include <array>

#include "cli/commands.h"
#include "cli/dispatch.h"
#include "cli/hand_over.h"
#include "cli/help.h"
#include "cli/subcommand.h"
#include "config/explain.h"
#include "config/key_table.h"
#include "front/slash/reports.h"
#include "project/trust.h"

namespace raider {
namespace {

Exit session(const Options& options, const Keys&) { hand_over_to_journal(options); }

Exit session_resume(const Options& options, const Keys& keys) {
  Options repl = options;
  repl.words = {};
  if (options.words.all.size() > 2)
    repl.forwarded.push_back("--session=" + options.words.all[2]);
  else
    repl.words.all = {"/resume"};
  hand_over_to_repl(repl, keys);
}

Exit checkpoint(const Options& options, const Keys& keys) {
  hand_over_to_checkpoint(options, keys);
}

Exit config_explain(const Options& options, const Keys& keys) {
  return print_reports(options, all_reports(options, load_settings_and_warn(options, keys)));
}

Exit config_migrate(const Options& options, const Keys&) { return run_config_migrate(options); }

Exit trust(const Options& options, const Keys& keys) {
  const Settings settings = Settings::load(options, keys);
  // A file that cannot be read makes no claims, which must not pass for its having none.
  for (const std::string& warning : settings.warnings)
    if (settings.trust.ignored.empty() || warning != settings.trust.warning()) warn(warning);
  return run_trust_command(options, settings);
}

Exit permissions_check(const Options& options, const Keys& keys) {
  const Settings settings = load_settings_and_warn(options, keys);
  return run_permissions_check(options, settings, Toolbox::discover(options, settings).with_all());
}

Exit tool(const Options& options, const Keys& keys) {
  return under_control([&](EventLoop& event_loop) {
    return run_tool_command(event_loop, options, load_settings_and_warn(options, keys));
  });
}

Exit doctor(const Options& options, const Keys& keys) {
  return under_control([&](EventLoop& event_loop) {
    return run_doctor(event_loop, options, Settings::load(options, keys));
  });
}

Exit models(const Options& options, const Keys& keys) {
  return under_control([&](EventLoop& event_loop) {
    return run_models(event_loop, options, load_settings_and_warn(options, keys));
  });
}

Exit completions(const Options& options, const Keys&) {
  print(completions_for(options.words.all[1]));
  return Exit::ok;
}

Exit help(const Options& options, const Keys&) {
  const std::string topic = options.words.all.size() > 1 ? options.words.all[1] : "";
  if (topic.empty() || is_among(topic, help_topics())) return show_help(topic);
  throw UsageError(
      "there is no help on '{}'{}\nhint: 'raider help intro' is the way in; put '--' before a "
      "prompt",
      topic, hint_for_typo(topic, help_topics()));
}

Exit mcp_list(const Options& options, const Keys& keys) {
  return under_control([&](EventLoop& event_loop) {
    return run_mcp_list(event_loop, options, load_settings_and_warn(options, keys));
  });
}

Exit mcp_serve(const Options& options, const Keys& keys) {
  hand_over_to_front_end({"raider-mcp", "serve"}, options, keys);
}

Exit acp(const Options& options, const Keys& keys) {
  hand_over_to_front_end({"raider-acp"}, options, keys);
}

using enum Subcommand::Output;
using enum Subcommand::Claim;

constexpr std::string_view not_for_checkpoints =
    "--check --schema --file --provider --tool-runner --session --continue --patch";

constexpr auto table = std::to_array<Subcommand>({
    {"session list", "list the project's sessions", "sessions", session, events, "--brief",
     "--events", first_word},
    {"session search TEXT", "list those in which it was said", "sessions", session, events, "",
     "--events", first_word},
    {"session show ID", "print one", "sessions", session, events, "--markdown", "", first_word},
    {"session resume [ID]", "continue it in the REPL", "sessions", session_resume, text, "",
     "--print --session --continue --no-session", first_word},
    {"session fork ID", "copy it", "sessions", session, events, "--before", "--events", first_word},
    {"session rm ID", "remove it", "sessions", session, events, "", "--events", first_word},
    {"session prune", "remove the old ones", "sessions", session, events, "--dry-run --older-than",
     "--events", first_word},
    {"undo [ID] [-- PATH...]", "take back the last run's changes to files", "checkpoint",
     checkpoint, text, "--dry-run --partial", not_for_checkpoints},
    {"replay ID", "rerun a session in a copy, and compare", "checkpoint", checkpoint, text,
     "--dry-run", not_for_checkpoints},
    {"config explain", "show each setting and its source", "config", config_explain, events, "",
     "--provider", first_word},
    {"config migrate", "move old files into .raider/", "config", config_migrate, events,
     "--dry-run", "", only_first},
    {"trust", "let this project's settings run things", "trust", trust, document,
     "--dry-run --revoke"},
    {"permissions check [TOOL] [JSON]", "say what a call, or each on stdin, would meet",
     "permissions", permissions_check, document, "", "--tool-runner"},
    {"tool [NAME]", "list the tools, or run one on stdin", "tools", tool, text, "",
     "--check --schema --file --max-tokens --max-cost --max-time"},
    {"provider inspect|add|list|show|remove", "manifests and their aliases", "provider", nullptr,
     text, "", "", first_word},
    {"models", "list the models, with windows and prices", "models", models, document, "",
     "--tool-runner --provider"},
    {"doctor", "what a run would use, and what it lacks", "scripting", doctor, document, "",
     "--tool-runner --provider"},
    {"completions bash|zsh|fish", "print a shell's completions", "scripting", completions, events},
    {"mcp add|remove NAME ...", "add an MCP server, or remove one", "mcp"},
    {"mcp list", "connect to each, and show its state", "mcp", mcp_list, document, "", "",
     first_word},
    {"mcp login|logout NAME", "begin or end a server's OAuth login", "mcp", nullptr, text, "", "",
     if_all_fit, hand_over_to_mcp_login},
    {"mcp serve", "offer the tools to an MCP client", "mcp", mcp_serve, events, "",
     "--check --schema --file"},
    {"acp", "be an editor's agent, on stdio", "acp", acp, text, "", "--print --session --continue"},
    {"acp ping|prompt|connect HOST:PORT", "talk to the Hall", "acp", nullptr, text, "", "",
     first_word},
    {"hall init|start|spawn|ps|stop ...", "raiders as a service", "hall", nullptr, text, "", "",
     first_word},
    {"help [TOPIC]", "a command's help, or a page of the manual", "", help},
});

}  // namespace

std::span<const Subcommand> subcommands() { return table; }

}  // namespace raider
