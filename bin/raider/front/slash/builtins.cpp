#include "front/slash/builtins.h"

#include "common/os/paths.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "config/explain.h"
#include "front/slash/choices.h"
#include "front/slash/reports.h"
#include "front/slash/sessions.h"
#include "project/context/export.h"
#include "project/context/reader.h"

namespace raider {
namespace {

using Rest = const std::string&;

SlashResult help(Conversation& c, Rest) {
  std::string text;
  for (const Json& command : list_commands(c).items())
    text += fmt::format("{:<26} {}\n",
                        fmt::format("/{} {}", command["name"].text(), command["hint"].text()),
                        one_line(command["description"].text(), 72));
  return text;
}

SlashResult clear(Conversation& c, Rest) {
  c.clear();
  return "The conversation starts over.";
}

SlashResult compact(Conversation& c, Rest focus) {
  c.budget.during([&] {
    c.budget.before_asking();
    c.refresh_prompt_and_tools();
    c.lifecycle.before_compaction("manual", focus);
    c.stages.engine.compact(focus);
  });
  return "Compacted.";
}

SlashResult undo(Conversation& c, Rest rest) {
  UndoRequest request{.paths = split_arguments(rest)};
  request.is_partial = std::erase(request.paths, "--partial") > 0;
  std::erase(request.paths, "--");
  std::string report = c.checkpoints.undo(request, c.options.interactive ? c.person : nullptr);
  c.inbox.steering.push_back(
      reminder("The user took back a run's changes to files:\n" + cut_middle(report, 4000)));
  return report;
}

SlashResult diff(Conversation& c, Rest) {
  constexpr std::size_t most_characters = 1'000'000;
  const std::string text = c.checkpoints.diff();
  if (text.empty()) return "This session has changed no file.";
  return SlashReply{cut_middle(text, most_characters), Json::object({{"format", "diff"}})};
}

SlashResult reload(Conversation& c, Rest) {
  c.reload();
  return "Reloaded.";
}

SlashResult mcp(Conversation& c, Rest rest) {
  const std::vector<std::string> words = split(rest, ' ');
  if (!words.empty() && (words[0] != "reconnect" || words.size() > 2))
    throw UsageError("usage: /mcp [reconnect [NAME]]");
  if (!words.empty())
    c.stages.mcp.reconnect(words.size() == 2 && words[1] != "all" ? words[1] : "");
  return mcp_text(refreshed_mcp(c));
}

SlashResult pack(Conversation& c, Rest rest) {
  const std::vector<std::string> words = split(rest, ' ');
  if (words.size() != 1 && (words.size() != 2 || !is_among(words[0], {"on", "off"})))
    throw UsageError("usage: /pack [on|off] NAME");
  c.context->switch_pack(words.back(),
                         words.size() == 2 ? std::optional(words[0] == "on") : std::nullopt);
  c.show_warnings();
  return fmt::format("{} is {}.", words.back(),
                     is_among(words.back(), c.context->active_packs()) ? "on" : "off");
}

/// /permissions shows the policy, switches the mode, and adds or removes a lasting rule.
SlashResult permissions_command(Conversation& c, Rest rest) {
  if (rest.empty()) return c.gate.report().text;
  const std::string verb = rest.substr(0, rest.find(' '));
  const std::string subject(trim(std::string_view(rest).substr(verb.size())));
  if (const auto mode = mode_named(subject); mode && verb == "mode") {
    c.gate.set_mode(*mode, "/permissions");
    return fmt::format("The mode is now {}.", subject);
  }
  if (verb == "remove" && !subject.empty()) {
    c.gate.remove_rule(subject);
    return fmt::format("Removed {}.", subject);
  }
  if (const auto kind = rule_kind_named(verb); kind && !subject.empty()) {
    c.gate.add_lasting_rule(*kind, subject);
    return fmt::format("Added the {} rule {} for this project.", verb, subject);
  }
  throw UsageError(
      "usage: /permissions [allow|ask|deny|remove RULE | mode MODE]\nhint: the modes are {}",
      mode_names());
}

template <SkillFormat format>
SlashResult export_guide(Conversation& c, Rest path) {
  return "Wrote " + export_skill(format, path, c.settings, *c.context, c.tools.all());
}

/// Gives a shipped prompt about the instructions file. A project with only Claude Code's files
/// keeps its instructions where that agent finds them too.
Prompt about_instructions(std::string_view name, const Settings& settings, Rest wishes) {
  const std::string file = settings.layout == Layout::claude
                               ? "CLAUDE.md"
                               : relative_to(settings.context.instructions_file, settings.root);
  const std::string prompt = replace_all(shipped_prompt(name), "{file}", file);
  return {.text = wishes.empty() ? prompt : prompt + "\n\n" + wishes};
}

}  // namespace

const Json& refreshed_mcp(Conversation& c) {
  c.stages.mcp.list();
  c.refresh_prompt_and_tools();
  return c.stages.mcp.listed();
}

const std::vector<Builtin>& builtin_commands() {
  using C = Conversation&;
  static const std::vector<Builtin> commands{
      {"help", "", "list the commands", help},
      {"clear", "", "start over: history, tasks, agents, worktree", clear, true},
      {"new", "", "the same", clear, true},
      {"reset", "", "the same", clear, true},
      {"undo", "[--partial] [PATH...]", "take back the last run's changes to files", undo, true},
      {"rewind", "[RUN [PART]]", "go back to before an earlier prompt", rewind_command, true},
      {"diff", "", "show what this session has changed", diff},
      {"resume", "[ID]", "go on with another session", resume_command, true},
      {"export", "[PATH]", "write this session as Markdown", export_command},
      {"compact", "[FOCUS]", "summarise the conversation now", compact},
      {"context", "", "what fills the model's window",
       [](C c, Rest) -> SlashResult { return context_text(c); }},
      {"model", "[NAME|list [TEXT]]", "pick a model, and save it", model_command, true},
      {"effort", "[LEVEL]", "set how hard the model thinks", effort_command, true},
      {"status", "", "model, mode, session, context and cost",
       [](C c, Rest) -> SlashResult { return status_text(c); }},
      {"cost", "", "tokens and cost, by model",
       [](C c, Rest) -> SlashResult { return usage_text(c.metrics); }},
      {"permissions", "[VERB RULE|mode MODE]", "list the rules; allow, ask, deny or remove one",
       permissions_command},
      {"metrics", "", "runs, rounds and time",
       [](C c, Rest) -> SlashResult { return metrics_text(c.metrics); }},
      {"stats", "", "the same as /cost",
       [](C c, Rest) -> SlashResult { return usage_text(c.metrics); }},
      {"config", "", "every setting and its source",
       [](C c, Rest) -> SlashResult { return reports_text(all_reports(c)); }},
      {"memory", "[N]", "list the instruction files, or edit one",
       [](C c, Rest) -> SlashResult { return report_text(c, "memory"); }},
      {"skills", "", "list the skills",
       [](C c, Rest) -> SlashResult { return report_text(c, "skills"); }},
      {"agents", "", "list the agent types",
       [](C c, Rest) -> SlashResult { return report_text(c, "agents"); }},
      {"hooks", "", "list the hooks",
       [](C c, Rest) -> SlashResult { return report_text(c, "hooks"); }},
      {"mcp", "[reconnect [NAME]]", "show or restart the MCP servers", mcp},
      {"packs", "", "list the packs",
       [](C c, Rest) -> SlashResult { return report_text(c, "packs"); }},
      {"pack", "[on|off] NAME", "switch a pack", pack, true},
      {"reload", "", "read settings and instructions again", reload, true},
      {"init", "", "have the model write the instructions file",
       [](C c, Rest rest) -> SlashResult { return about_instructions("init", c.settings, rest); }},
      {"prompt", "", "write the instructions file together with the model",
       [](C c, Rest rest) -> SlashResult {
         return about_instructions("prompt-builder", c.settings, rest);
       },
       true},
      {"skill", "[PATH]", "write a guide to this set-up", export_guide<SkillFormat::plain>, true},
      {"skill-claude", "[PATH]", "the same as a Claude Code skill",
       export_guide<SkillFormat::claude>, true},
  };
  return commands;
}

}  // namespace raider
