#include "config/explain.h"

#include "common/encoding/encode.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "config/explain_values.h"
#include "config/layout.h"
#include "config/project_tools.h"

namespace raider {
namespace {

/// A report that is a list: a line of text and an item of data each.
struct ListReport : Report {
  ListReport(std::string key, std::string title)
      : Report{.key = std::move(key), .title = std::move(title), .data = Json::array()} {}

  void add(const std::string& line, std::initializer_list<Json::Member> fields) {
    text += line + "\n";
    data.push(Json::object(fields));
  }
};

Report files_report(const Settings& settings) {
  ListReport report("files", "Config files");
  const auto add = [&](const char* agent_spec, const std::string& path, const char* state) {
    if (path.empty()) return;
    if (!exists(path)) state = "absent";
    report.add(fmt::format("{}: {} ({})", agent_spec, settings.shown(path), state),
               {{"role", agent_spec}, {"path", path}, {"state", state}});
  };
  if (home_config_file(settings) != settings.config_file.path)
    add("home", home_config_file(settings), "in use");
  add("project", settings.config_file.path, "in use");
  add("project", settings.config_file.ignored, "ignored");
  if (!settings.instructions.ignored.empty()) {
    add("instructions", settings.instructions.path, "in use");
    add("instructions", settings.instructions.ignored, "ignored");
  }
  std::string last;
  for (const Entry& entry : settings.entries)
    if (entry.is_from_claude && std::exchange(last, entry.source) != entry.source)
      add("claude", settings.resolved(entry.source), "in use");
  return report;
}

Report layout_report(const Settings& settings) {
  const std::string_view name = name_of(settings.layout);
  return {.key = "layout",
          .title = "Layout",
          .text = fmt::format("{} in {}; Claude Code's files are {}read\n", name, settings.root,
                              settings.claude ? "" : "not "),
          .data = Json::object({{"name", name},
                                {"root", settings.root},
                                {"reads_claude", settings.claude.has_value()}})};
}

Report trust_report(const Settings& settings) {
  ListReport report("trust", "Trust");
  for (const Claim& claim : settings.trust.claims()) {
    const char* state = claim.is_granted              ? "trusted"
                        : settings.trust.admits_all() ? "trusted for this run"
                                                      : "not trusted";
    if (!contains(report.text, fmt::format("{}: {}\n", claim.kind, state)))
      report.add(fmt::format("{}: {}", claim.kind, state),
                 {{"kind", claim.kind}, {"state", state}});
  }
  if (report.text.empty()) report.text = "nothing here needs it\n";
  return report;
}

Report servers_report(const Settings& settings) {
  ListReport report("mcp_servers", "MCP servers");
  for (const McpServer& server : settings.mcp_servers) {
    const std::string state = server.withheld.empty() ? "enabled" : server.withheld;
    report.add(fmt::format("{} ({}): {}", server.name, server.scope, state),
               {{"name", server.name}, {"scope", server.scope}, {"state", state}});
  }
  return report;
}

Report plugins_report(const Settings& settings) {
  ListReport report("plugins", "Plugins");
  for (const Plugin& plugin : settings.claude.value_or(ClaudeFiles{}).plugins)
    report.add(plugin.name + ": " + settings.shown(plugin.folder),
               {{"name", plugin.name}, {"path", plugin.folder}});
  return report;
}

Report providers_report(const Settings& settings) {
  ListReport report("providers", "Providers");
  for (const auto& [alias, entry] : settings.providers.members())
    report.add(alias + ": " + entry["origin"].text(),
               {{"alias", alias}, {"origin", entry["origin"]}});
  return report;
}

Report project_tools_report(const Settings& settings) {
  ListReport report("project_tools", "Project tools");
  for (const ToolGrant& grant : tool_grants(settings))
    report.add(fmt::format("{} ({}): {}", grant.selector,
                           grant.matches ? "matches" : "does not match", join(grant.tools, ", ")),
               {{"selector", grant.selector}, {"matches", grant.matches}, {"tools", grant.tools}});
  return report;
}

}  // namespace

std::vector<Report> explain_settings(const Settings& settings) {
  std::vector<Report> reports{files_report(settings),     engine_report(settings),
                              layout_report(settings),    values_report(settings),
                              ignored_report(settings),   trust_report(settings),
                              servers_report(settings),   plugins_report(settings),
                              providers_report(settings), project_tools_report(settings)};
  for (Report& report : reports) {
    settings.keys.redact(report.text);
    report.data = settings.keys.redacted(report.data);
  }
  return reports;
}

std::string reports_text(const std::vector<Report>& reports) {
  std::string text;
  for (const Report& report : reports) {
    text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", report.title);
    for (const std::string& line : split(report.text.empty() ? "none" : report.text, '\n'))
      text += "  " + line + "\n";
  }
  return plain_text(text);
}

Exit print_reports(const Options& options, const std::vector<Report>& reports) {
  const std::optional<Format>& format = options.format.chosen();
  if (options.events || (format && format->is_stream))
    throw UsageError("'config explain' has no events\nhint: use --json, --msgpack or --yaml");
  Json document = Json::object({{"version", format_version}});
  for (const Report& report : reports) document.set(report.key, report.data);
  print(format ? encode_document(document, format->encoding) : reports_text(reports));
  return Exit::ok;
}

}  // namespace raider
