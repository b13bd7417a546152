#include "front/slash/reports.h"

#include <algorithm>

#include "common/text/counted.h"
#include "config/explain.h"
#include "project/tools/context_and_tools.h"
#include "project/unused_files.h"

namespace raider {
namespace {

Report tools_report(const Toolbox& tools) {
  Report report{"tools", "Tools", "", Json::array()};
  for (const Tool& tool : tools.all()) {
    report.text += fmt::format("{:<16} {:<8} {}\n", tool.name, name_of(tool.effect), tool.source);
    report.data.push(Json::object(
        {{"name", tool.name}, {"effect", name_of(tool.effect)}, {"source", tool.source}}));
  }
  return report;
}

Report agents_report(const std::vector<AgentType>& types) {
  Report report{"agents", "Agents", "", Json::array()};
  for (const AgentType& type : types) {
    report.text += fmt::format("{:<16} {}\n", type.name, one_line(type.description, 80));
    report.data.push(Json::object(
        {{"name", type.name}, {"description", type.description}, {"path", type.path}}));
  }
  return report;
}

Report hooks_report(const std::vector<Hook>& hooks) {
  Report report{"hooks", "Hooks", hooks.empty() ? "none" : "", Json::array()};
  for (const Hook& hook : hooks) {
    report.text +=
        fmt::format("{}{}: {} ({})\n", hook.event, hook.matcher.empty() ? "" : " " + hook.matcher,
                    one_line(hook.command.empty() ? hook.type : hook.command, 200), hook.source);
    report.data.push(Json::object({{"event", hook.event},
                                   {"matcher", hook.matcher},
                                   {"command", hook.command},
                                   {"source", hook.source}}));
  }
  return report;
}

/// A later section replaces an earlier one with its key.
std::vector<Report> gather(const Settings& settings, const Context& context,
                           std::vector<Report> more) {
  std::vector<Report> reports = explain_settings(settings);
  const std::vector<Report> of_context = context.reports();
  more.insert(more.begin(), of_context.begin(), of_context.end());
  for (Report& report : more) {
    std::erase_if(reports, [&](const Report& other) { return other.key == report.key; });
    settings.keys.redact(report.text);
    report.data = settings.keys.redacted(report.data);
    reports.push_back(std::move(report));
  }
  return reports;
}

std::string usage_line(std::string_view name, const Usage& usage) {
  return fmt::format("{}: {}, {} tokens in ({} cached), {} out{}\n", name,
                     counted(usage.calls, "request"), usage.input_tokens, usage.cache_read_tokens,
                     usage.output_tokens,
                     usage.cost ? fmt::format(", ${:.4f}", *usage.cost) : ", price unknown");
}

}  // namespace

std::vector<Report> all_reports(const Options& options, const Settings& settings) {
  const ContextAndTools context_and_tools(options, settings);
  const auto& [context, tools] = context_and_tools;
  std::vector<std::string> warnings;
  const Report agents = agents_report(find_agent_types(settings, warnings));
  const Report hooks = hooks_report(parse_hooks(settings.hooks, warnings));
  for (const auto& list : {context.warnings(), warnings})
    for (const std::string& warning : list) warn(warning);
  std::ranges::copy(context.warnings(), std::back_inserter(warnings));
  const std::vector<Report> of_context = context.reports();
  const Report& skills = *std::ranges::find(of_context, "skills", &Report::key);
  return gather(settings, context,
                {tools_report(tools), permissions_report(settings, tools), agents,
                 unused_files_report(settings, skills, agents, warnings), hooks});
}

std::vector<Report> all_reports(const Conversation& c) {
  return gather(c.settings, *c.context,
                {tools_report(c.tools), c.gate.report(), agents_report(c.agent_types.all()),
                 hooks_report(c.hooks.all())});
}

std::string report_text(const Conversation& c, std::string_view key) {
  const std::vector<Report> reports = all_reports(c);
  const auto found = std::ranges::find(reports, key, &Report::key);
  return found == reports.end() || found->text.empty() ? "none" : found->text;
}

std::string metrics_text(const Metrics& metrics) {
  return fmt::format("{}, {}, {}, {:.1f} s", counted(metrics.raids, "run"),
                     counted(metrics.iterations, "request"),
                     counted(metrics.tool_calls, "tool call"), metrics.seconds);
}

std::string usage_text(const Metrics& metrics) {
  std::string text;
  for (const auto& [model, usage] : metrics.usage_by_model) text += usage_line(model, usage);
  return metrics.usage_by_model.size() == 1 ? text : text + usage_line("all", metrics.usage);
}

Json model_stats(Conversation& c) {
  if (!c.stages.mcp.is_stale()) c.refresh_prompt_and_tools();
  const Json stats = c.stages.engine.query(record("stats"));
  Json shown = Json::object({{"context", stats["context"]}, {"priced", stats["priced"]}});
  return shown.set_if_any("effort", stats["effort"]);
}

std::string status_text(Conversation& c) {
  const Json stats = model_stats(c);
  const std::string session = c.stages.output.session_id();
  const std::vector<std::pair<const char*, std::string>> rows{
      {"model", c.settings.engine.engine + ' ' + c.settings.engine.model},
      {"effort", stats.has("effort") ? stats["effort"].text() : "none"},
      {"mode", std::string(name_of(c.gate.mode()))},
      {"root", c.gate.root()},
      {"session", session.empty() ? "none" : session},
      {"context", fmt::format("{} of {} tokens", stats["context"]["used"].integer(),
                              stats["context"]["window"].integer())},
      {"cost", c.metrics.usage.cost ? fmt::format("${:.4f}", *c.metrics.usage.cost) : "unknown"},
      {"so far", metrics_text(c.metrics)},
      {"version", std::string(version())}};
  std::string text;
  for (const auto& [name, value] : rows) text += fmt::format("{:<9}{}\n", name, value);
  return text;
}

std::string context_text(Conversation& c) {
  c.refresh_prompt_and_tools();
  const Json context = c.stages.engine.query(record("stats"))["context"];
  const std::int64_t window = std::max<std::int64_t>(context["window"].integer(), 1);
  const auto row = [&](std::string_view name, std::int64_t tokens, const std::string& what = "") {
    return fmt::format("  {:<9}{:>9}{:>5}%{}{}\n", name, tokens, 100 * tokens / window,
                       what.empty() ? "" : "  ", what);
  };
  std::string text = fmt::format("Estimated tokens, in a window of {}\n", window);
  text += row("system", context["system"].integer(), "instructions, skills and packs");
  for (const std::string& file : c.context->instruction_files())
    text += fmt::format("{:28}with {}\n", "", c.settings.shown(file));
  text += row("tools", context["tools"].integer(), counted(std::ssize(c.tools.all()), "tool"));
  text += row("messages", context["messages"].integer(), "/compact shortens them");
  text += row("used", context["used"].integer());
  return text + row("free", std::max<std::int64_t>(window - context["used"].integer(), 0));
}

std::string mcp_text(const Json& listed) {
  std::string text;
  for (const Json& server : listed["servers"].items())
    text += fmt::format("{} ({}): {}{}\n", server["name"].text(), server["scope"].text(),
                        server["status"].text(),
                        server.has("reason") ? ", " + server["reason"].text()
                                             : ", " + counted(server["tools"].integer(), "tool"));
  return text.empty() ? "No MCP server is configured." : text;
}

}  // namespace raider
