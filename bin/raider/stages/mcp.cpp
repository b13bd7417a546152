#include "stages/mcp.h"

#include <algorithm>

#include "common/raider/install.h"

namespace raider {

Json servers_command(const Settings& settings) {
  Json servers = Json::array();
  for (const McpServer& server : settings.mcp_servers) {
    Json row =
        Json::object({{"name", server.name}, {"scope", server.scope}, {"entry", server.entry}});
    if (server.plugin)
      row.set("plugin_root", server.plugin->folder).set("plugin_data", server.plugin->data_folder);
    servers.push(row.set_if_any("withheld", server.withheld));
  }
  return record("servers",
                {{"root", settings.root},
                 {"project", settings.claude ? settings.claude->project_folder : settings.root},
                 {"servers", servers},
                 {"env", settings.environment}});
}

Mcp::~Mcp() {
  if (stage_) stage_->await_exit();
}

void Mcp::configure(const Settings& settings, bool can_ask) {
  is_stale_ = stage_ || std::ranges::any_of(settings.mcp_servers, [](const McpServer& server) {
                return server.withheld.empty();
              });
  if (settings.mcp_servers.empty() && !stage_) return;
  wanted_ = servers_command(settings);
  wanted_.set_if_any("can_ask", can_ask);
}

const Json& Mcp::list() {
  if (wanted_.is_null() && !stage_) return listed_;
  listed_ = exchange(record("list"));
  is_stale_ = false;
  return listed_;
}

std::vector<Tool> Mcp::tools() const {
  std::vector<Tool> tools;
  for (const Json& description : listed_["tools"].items()) {
    try {
      Tool tool = Tool::from_description(description);
      tool.server = description["server"].text();
      tool.source = "mcp:" + tool.server;
      tools.push_back(std::move(tool));
    } catch (const Error& error) {
      on_event(record("notice", {{"text", fmt::format("cannot use the MCP tool '{}': {}",
                                                      description["name"].text(), error.what())}}));
    }
  }
  return tools;
}

Json Mcp::render_prompt(const std::string& name, const std::string& arguments) {
  Json rendered = exchange(record("prompt", {{"name", name}, {"arguments", arguments}}));
  if (rendered.has("error")) throw Error("{}", rendered["error"].text());
  return rendered;
}

void Mcp::reconnect(const std::string& name) {
  if (!stage_) return;
  Json command = record("reconnect");
  send(command.set_if_any("name", name));
  is_stale_ = true;
}

void Mcp::send(const Json& record) {
  if (!stage_)
    stage_.emplace(event_loop_, Command{.argv = {find_program("raider-mcp")}}, "error",
                   [this](const Json& told) { on_record(told); });
  if (!wanted_.is_null()) stage_->send(std::exchange(wanted_, {}));
  stage_->send(record);
}

void Mcp::dismiss() {
  if (stage_) stage_->dismiss();
}

Json Mcp::exchange(Json request) {
  send(request.set("id", ++requests_));
  event_loop_.wait([this] { return reply_["id"].integer() == requests_; });
  return reply_;
}

void Mcp::on_record(const Json& record) {
  const std::string type = record["type"].text();
  if (record.has("call")) return on_result(record);
  if (type == "listed" || type == "rendered") reply_ = record;
  if (type.starts_with("mcp.")) is_stale_ = true;
  if (on_event && (type.starts_with("mcp.") || type == "notice")) on_event(record);
}

}  // namespace raider
