#include "config/explain_values.h"

#include <map>

#include "common/os/error.h"
#include "common/text/text.h"
#include "config/key_table.h"

namespace raider {
namespace {

/// Without the user and the query, which may be secrets.
std::string masked_url(std::string url) {
  if (const std::size_t query = url.find('?'); query != std::string::npos)
    url.replace(query + 1, url.size(), "...");
  const std::size_t host = contains(url, "//") ? url.find("//") + 2 : 0;
  const std::size_t at = url.rfind('@', url.find('/', host));
  return at == std::string::npos || at < host ? url : url.replace(host, at - host, "...");
}

/// People paste this report into bug reports.
Json shown_value(const Entry& entry) {
  if (is_among(entry.key, {"api_key", "api_key_command", "headers", "extra_body", "env", "mcp"}))
    return "(set)";
  if (entry.key == "url" || entry.key == "proxy") return masked_url(entry.value.text());
  if (entry.key != "hooks" && entry.key != "providers") return entry.value;
  Json names = Json::array();
  for (const auto& member : entry.value.members()) names.push(member.first);
  return names;
}

std::string key_of(const Entry& entry) {
  return entry.key + (entry.name.empty() ? "" : "." + entry.name);
}

Json row(const std::string& key, const Json& value, const std::string& source, bool is_for_engine) {
  return Json::object({{"key", key},
                       {"value", value},
                       {"source", source},
                       {"overrides", Json::array()},
                       {"for", is_for_engine ? "engine" : "raider"}});
}

/// Where the key in use is from, if no entry gives it; empty if there is none.
std::string key_variable(const Settings& settings) {
  if (settings.keys.get(settings.engine.engine).empty()) return "";
  const std::string variable = Keys::variable_of(settings.engine.engine);
  for (const std::string& name : {variable, "LANGERTHA_" + variable})
    if (settings.keys.withheld().contains(name)) return "env " + name;
  return "the calling program";
}

std::string source_of(const Settings& settings, const std::string& key) {
  if (const Entry* entry = settings.layers().last(key)) return entry->layer();
  const std::string variable = key == "engine" || key == "api_key" ? key_variable(settings) : "";
  return variable.empty() ? "default" : variable;
}

std::vector<Json> rows_of_entries(const Settings& settings) {
  std::vector<Json> rows;
  std::map<std::string, std::size_t> index;
  for (const Entry& entry : settings.entries) {
    if (!settings.layers().counts(entry)) continue;
    const KeyFacts& facts = *facts_of(entry.key);
    Json next = row(key_of(entry), shown_value(entry), entry.layer(), facts.is_for_engine());
    next.set_if_any("place", entry.line != 0 ? entry.place() : "");
    // Between files these two add up; within one, a later section replaces them.
    const bool is_per_file =
        entry.key == "no_detect" || (entry.key == "detect" && entry.value.is_object());
    const auto [known, is_new] =
        index.emplace(key_of(entry) + (is_per_file ? entry.source : ""), rows.size());
    if (is_new || facts.adds_up()) {
      rows.push_back(std::move(next));
      continue;
    }
    Json& older = rows[known->second];
    Json overrides = older["overrides"];
    overrides.push(older["source"]);
    older = next.set("overrides", overrides);
  }
  return rows;
}

void add_defaults(const Settings& settings, std::vector<Json>& rows) {
  const auto add = [&](const std::string& key, const Json& value) {
    if (settings.layers().last(key) == nullptr)
      rows.push_back(row(key, value, source_of(settings, key), facts_of(key)->is_for_engine()));
  };
  add("engine", settings.engine.engine);
  if (!settings.engine.model.empty()) add("model", settings.engine.model);
  if (const Json url = settings.engine.options["url"];
      url.is_string() && settings.layers().last("url") == nullptr)
    rows.push_back(row("url", masked_url(url.text()), "the variable of the engine's SDK", true));
  if (!key_variable(settings).empty()) add("api_key", "(set)");
  add("detect", settings.context.detects);
  add("permissions.default_mode", name_of(settings.permissions.mode));
  add("sandbox", name_of(settings.permissions.sandbox));
  add("max_agent_depth", settings.agents.max_depth);
  add("max_concurrent_agents", settings.agents.max_concurrent);
  add("preferred_lib_target", settings.preferred_lib_target);
  if (settings.layers().last("worktree.baseRef") == nullptr)
    add("worktree_base_ref", settings.worktree_base_ref);
}

std::string why_ignored(const Entry& entry, const Settings& settings) {
  if (!entry.ignored.empty()) return entry.ignored;
  if (!settings.layers().counts(entry)) return "it is for the engine " + entry.engine;
  if (entry.key == "mcp_approvals" && (entry.value.has("enable_all") || entry.value.has("enabled")))
    return "only its 'disabled' counts; 'raider trust' approves a server";
  return "";
}

}  // namespace

Report values_report(const Settings& settings) {
  std::vector<Json> rows = rows_of_entries(settings);
  add_defaults(settings, rows);
  std::multimap<std::string, Json> by_key;
  for (const Json& row : rows) by_key.emplace(row["key"].text(), row);
  Report report{.key = "values", .title = "Values"};
  for (const auto& [key, row] : by_key) {
    report.data.push(row);
    const Json value = row["value"];
    report.text += fmt::format(
        "{:<48}  {}  from {}{}\n",
        key + " = " + (value.is_string() ? replace_all(value.text(), "\n", " ") : value.dump()),
        row["for"].text(), row["source"].text(),
        row["overrides"].empty() ? ""
                                 : " (overrides " + join(row["overrides"].strings(), ", ") + ")");
  }
  return report;
}

Report ignored_report(const Settings& settings) {
  Report report{.key = "ignored", .title = "Ignored", .data = Json::array()};
  for (const Entry& entry : settings.entries) {
    const std::string reason = why_ignored(entry, settings);
    if (reason.empty()) continue;
    report.text += fmt::format("{} ({}): {}\n", entry.title(), entry.place(), reason);
    report.data.push(
        Json::object({{"key", entry.title()}, {"place", entry.place()}, {"reason", reason}}));
  }
  return report;
}

Report engine_report(const Settings& settings) {
  const EngineChoice& choice = settings.engine;
  const bool has_key = !settings.keys.get(choice.engine).empty();
  return {.key = "engine",
          .title = "Engine",
          .text = fmt::format(
              "{}, from {}\nmodel {}, from {}\n{}\n", choice.engine, source_of(settings, "engine"),
              choice.model.empty() ? "(none)" : choice.model, source_of(settings, "model"),
              has_key ? "key from " + source_of(settings, "api_key") : "no key"),
          .data = Json::object({{"name", choice.engine},
                                {"source", source_of(settings, "engine")},
                                {"model", choice.model},
                                {"has_key", has_key}})};
}

}  // namespace raider
