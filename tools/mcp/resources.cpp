#include "resources.h"

#include "common/text/text.h"

namespace raider {
namespace {

/// The pages of an MCP app, which only a graphical host can show.
bool is_app(const Json& resource) {
  return resource["uri"].text().starts_with("ui://") ||
         contains(resource["mimeType"].text(), "profile=mcp-app");
}

/// The answers of several servers, kept in the servers' order.
struct Gathering {
  std::vector<Json> lists;
  std::vector<std::string> problems;
  std::size_t awaited = 1;
  std::size_t max_characters = ServerEntry().max_characters;

  void take(std::size_t index, const Server& server, const RpcReply& reply) {
    max_characters = server.entry().max_characters;
    if (reply.error) problems.push_back(server.about(reply.error->message));
    for (const Json& resource : reply.result.items()) {
      Json item = Json::object({{"server", server.entry().name}});
      for (const char* key : {"uri", "name", "mimeType", "description"})
        item.set_if_any(key, resource[key]);
      if (!is_app(resource)) lists[index].push(item);
    }
  }

  [[nodiscard]] Content content() const {
    Json all = Json::array();
    for (const Json& list : lists)
      for (const Json& item : list.items()) all.push(item);
    Content content{.text = join(problems, "\n"), .failed = all.empty() && !problems.empty()};
    if (!content.failed) content.add_line(all.dump());
    content.cap(max_characters);
    return content;
  }
};

}  // namespace

std::vector<Json> resource_tools(double timeout_seconds) {
  std::vector<Json> tools = Json::parse(R"json([
    {"name": "list_mcp_resources",
     "description": "List the resources (documents, data) of the MCP servers, or of one.",
     "parameters": {"type": "object", "properties": {"server": {"type": "string"}}},
     "claude": {"names": ["ListMcpResourcesTool"]}},
    {"name": "read_mcp_resource", "role": "read_resource",
     "description": "Read a resource of an MCP server.",
     "parameters": {"type": "object", "required": ["server", "uri"],
                    "properties": {"server": {"type": "string"}, "uri": {"type": "string"}}},
     "claude": {"names": ["ReadMcpResourceTool"]}}
  ])json")
                                .items();
  for (Json& tool : tools)
    tool.set("effect", "read").set("server", "*").set("timeout", timeout_seconds);
  return tools;
}

void list_resources(const std::vector<Server*>& servers, const std::string& call,
                    const std::function<void(const Content&)>& done) {
  const auto gathering = std::make_shared<Gathering>();
  gathering->lists.resize(servers.size());
  const auto count_down = [gathering, done] {
    if (--gathering->awaited == 0) done(gathering->content());
  };
  for (std::size_t i = 0; i < servers.size(); ++i) {
    Server& server = *servers[i];
    if (!server.session().offers("resources")) continue;
    ++gathering->awaited;
    server.session().list("resources", TimeLimit(server.entry().call_seconds), call,
                          [=, &server](const RpcReply& reply) {
                            gathering->take(i, server, reply);
                            count_down();
                          });
  }
  count_down();
}

}  // namespace raider
