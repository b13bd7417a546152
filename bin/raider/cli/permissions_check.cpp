#include <unistd.h>

#include <array>

#include "cli/commands.h"
#include "common/encoding/encode.h"
#include "common/json/jsonl.h"
#include "common/os/expand.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "core/arguments.h"
#include "policy/advice.h"
#include "policy/secrets.h"

namespace raider {
namespace {

const Tool& tool_named(const Toolbox& tools, const std::string& name, Tool& mcp_tool) {
  for (const Tool& tool : tools.known())
    if (tool.name == name || is_among(name, tool.claude["names"].strings())) return tool;
  // Its server is not started for this, and would say no more.
  constexpr std::string_view prefix = "mcp__";
  const std::size_t end = name.find("__", prefix.size());
  if (!name.starts_with(prefix) || end == std::string::npos)
    throw UsageError("unknown tool '{}'\nhint: 'raider tool' lists them", name);
  mcp_tool.name = name;
  mcp_tool.effect = Effect::network;
  mcp_tool.server = name.substr(prefix.size(), end - prefix.size());
  return mcp_tool;
}

Json arguments_for(const Tool& tool, const std::string& text) {
  try {
    return fit_arguments(Json::parse(text), tool);
  } catch (const Error& error) {
    throw UsageError("invalid arguments for {}: {}", tool.name, error.what());
  }
}

Json judge(const Policy& policy, const RuleParser& rule_parser, const PolicyCall& call) {
  constexpr std::array verdicts{"allow", "ask", "deny"};
  const Decision decision = decide(policy, call);
  Json document =
      Json::object({{"version", format_version},
                    {"tool", call.tool.name},
                    {"mode", name_of(policy.mode)},
                    {"decision", verdicts.at(static_cast<std::size_t>(decision.verdict))},
                    {"by", decision.by},
                    {"reason", decision.reason}});
  if (decision.rule) document.set("rule", decision.rule->text).set("source", decision.rule->source);
  if (decision.allows()) return document;
  const auto suggested = suggest_rules(policy, rule_parser, call);
  add_suggestions(document, suggested);
  return document.set_if_any("hint", way_out(policy, call, decision, suggested));
}

std::string verdict_text(const Json& document) {
  return plain_text(fmt::format("{}: {}", document["decision"].text(), document["reason"].text()));
}

using Judge = std::function<Json(const std::string& tool, const std::string& arguments)>;

/// Judges each `tool.call` on stdin. A call that could not have run does not stop the others.
Json judge_input(const Judge& judge_call, bool prints_lines) {
  Json verdicts = Json::array();
  read_records(STDIN_FILENO, [&](const Json& call) {
    if (call["type"] != "tool.call") return;
    const std::string& name = call.string("name");
    Json verdict = Json::object({{"tool", name}, {"decision", "invalid"}});
    try {
      verdict = judge_call(name, call["arguments"].dump());
      verdict.erase("version");
    } catch (const UsageError& error) {
      verdict.set("reason", split(error.what(), '\n').at(0));
    }
    if (prints_lines)
      print(fmt::format("{}\t{} {}\n", one_line(verdict_text(verdict), 300), one_line(name, 80),
                        one_line(call["arguments"].dump(), 200)));
    else
      verdicts.push(verdict.set_if_any("run", call["run"])
                        .set_if_any("call", call["call"])
                        .set("arguments", call["arguments"]));
  });
  return Json::object({{"version", format_version}, {"calls", verdicts}});
}

/// Gives the files of this machine.
Disk local_disk() {
  return {.resolve =
              [](Disk::Paths paths) {
                for (std::string& path : paths) path = real_path(path);
                return paths;
              },
          .expand = expand_glob};
}

}  // namespace

Exit run_permissions_check(const Options& options, const Settings& settings, const Toolbox& tools) {
  const std::vector<std::string>& words = options.words.all;
  const auto& format = options.format.chosen();
  const bool reads_input = words.size() == 2 && ::isatty(STDIN_FILENO) == 0;
  if (words.size() != 4 && !reads_input)
    throw UsageError("usage: raider permissions check TOOL JSON\nhint: or pipe tool.call lines in");
  const RuleParser rule_parser(tools.known());
  const Policy policy = Policy::from(settings, rule_parser);
  for (const std::string& problem : policy.ignored) warn(problem);
  Disk disk = local_disk();
  disk.secrets = secrets_on_disk(policy);
  const Judge judge_call = [&](const std::string& name, const std::string& arguments) {
    Tool mcp_tool;
    const Tool& tool = tool_named(tools, name, mcp_tool);
    return judge(policy, rule_parser, examine(policy, tool, arguments_for(tool, arguments), disk));
  };
  const Json document =
      reads_input ? judge_input(judge_call, !format) : judge_call(words[2], words[3]);
  if (format) {
    print(encode_document(document, format->encoding));
    return Exit::ok;
  }
  if (!reads_input) print(verdict_text(document) + '\n');
  if (document.has("hint")) print(plain_text("hint: " + document["hint"].text() + '\n'));
  return Exit::ok;
}

}  // namespace raider
