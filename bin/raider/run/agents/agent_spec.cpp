#include "run/agents/agent_spec.h"

namespace raider {
namespace {

Json rows_of(const std::vector<HookSource>& sources) {
  Json rows = Json::array();
  for (const auto& [hooks, source, plugin] : sources) {
    Json row = Json::object({{"hooks", hooks}, {"source", source}});
    if (plugin) row.set("plugin", Json::array({plugin->name, plugin->folder, plugin->data_folder}));
    rows.push(row);
  }
  return rows;
}

std::vector<HookSource> sources_in(const Json& rows) {
  std::vector<HookSource> sources;
  for (const Json& row : rows.items()) {
    HookSource& source = sources.emplace_back(row["hooks"], row["source"].text());
    if (const std::vector<std::string> plugin = row["plugin"].strings(); plugin.size() == 3)
      source.plugin = {.name = plugin[0], .folder = plugin[1], .data_folder = plugin[2]};
  }
  return sources;
}

std::map<std::string, std::string> texts_in(const Json& object) {
  std::map<std::string, std::string> texts;
  for (const auto& [name, value] : object.members()) texts[name] = value.text();
  return texts;
}

}  // namespace

Json Rights::to_json() const {
  return Json::object(
      {{"policy", policy}, {"hooks", rows_of(hooks)}, {"environment", environment}});
}

Rights Rights::from_json(const Json& json) {
  return {json["policy"], sources_in(json["hooks"]), texts_in(json["environment"])};
}

Json AgentSpec::to_json() const {
  return Json::object({{"id", id},
                       {"type", type},
                       {"depth", depth},
                       {"caller_session", caller_session},
                       {"mission", mission},
                       {"engine", engine.engine},
                       {"model", engine.model},
                       {"options", engine.options},
                       {"tools", tools},
                       {"offered", offered},
                       {"rights", rights.to_json()},
                       {"models", limits.models},
                       {"max_depth", limits.max_depth},
                       {"max_concurrent", limits.max_concurrent},
                       {"is_read_only", is_read_only},
                       {"may_ask", may_ask},
                       {"worktree", worktree},
                       {"session_fields", session_fields}});
}

AgentSpec AgentSpec::from_json(const Json& json) {
  return {.id = json.string("id"),
          .type = json.string("type"),
          .depth = json["depth"].integer(),
          .caller_session = json["caller_session"].text(),
          .mission = json["mission"].text(),
          .engine = {json.string("engine"), json["model"].text(), json["options"]},
          .tools = json["tools"],
          .offered = json["offered"].strings(),
          .rights = Rights::from_json(json["rights"]),
          .limits = {texts_in(json["models"]), json["max_depth"].integer(),
                     json["max_concurrent"].integer()},
          .is_read_only = json["is_read_only"].flag(),
          .may_ask = json["may_ask"].flag(),
          .worktree = json["worktree"].text(),
          .session_fields = json["session_fields"]};
}

}  // namespace raider
