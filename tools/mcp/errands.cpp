#include "errands.h"

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "resources.h"

namespace raider {
namespace {

Content of_resource(const Json& result) {
  Content content;
  for (const Json& part : result["contents"].items()) content.add_resource(part);
  return content;
}

Content of_prompt(const Json& result) {
  Content content;
  for (const Json& message : result["messages"].items()) {
    if (message["role"] == "assistant") content.add_line("[assistant]");
    content.add_block(message["content"]);
  }
  return content;
}

}  // namespace

void Errands::add(const Json& command) {
  advance(errands_.emplace_back(Errand{command, std::to_string(++count_)}));
}

void Errands::cancel(const std::string& call) {
  for (Errand& errand : errands_) {
    if (errand.command["type"] == "list") continue;
    if (!call.empty() && errand.command["call"].text() != call) continue;
    finish(errand, Content::failure("the call was cancelled"), true);
    for (Server& server : roster_.servers()) server.withdraw(errand.tag);
  }
}

void Errands::advance() {
  for (Errand& errand : errands_) advance(errand);
  errands_.remove_if([](const Errand& errand) { return errand.stage == Errand::Stage::over; });
}

void Errands::advance(Errand& errand) {
  if (errand.stage >= Errand::Stage::sent) return;
  const Json& command = errand.command;
  try {
    if (command["type"] == "list") return list(errand);
    if (command["name"] == list_resources_tool) return list_resources(errand);
    if (command["name"] != read_resource_tool) return use_offer(errand);
    const Json arguments = command["arguments"];
    Server& server = roster_.named(arguments.string("server"));
    if (is_ready(server, errand))
      ask(server, errand, "resources/read", Json::object({{"uri", arguments.string("uri")}}),
          of_resource);
  } catch (const Error& error) {
    finish(errand, Content::failure(error.what()));
  }
}

void Errands::list(Errand& errand) {
  if (roster_.any(&Server::is_busy)) return;
  // Only once, since a server may announce changes without end.
  if (std::exchange(errand.stage, Errand::Stage::refreshing) == Errand::Stage::waiting)
    for (Server& server : roster_.servers()) server.refresh();
  if (roster_.any(&Server::is_busy)) return;
  errand.stage = Errand::Stage::over;
  Json listing = roster_.listing();
  emit_(listing.set("id", errand.command["id"]));
}

void Errands::list_resources(Errand& errand) {
  std::vector<Server*> servers;
  if (const std::string name = errand.command["arguments"]["server"].text(); !name.empty()) {
    servers = {&roster_.named(name)};
    if (!is_ready(*servers[0], errand)) return;
  } else {
    if (!std::exchange(errand.has_restarted, true))
      for (Server& server : roster_.servers())
        if (server.has_dropped_out()) server.start();
    if (roster_.any(&Server::is_starting)) return;
    for (Server& server : roster_.servers())
      if (server.is_connected()) servers.push_back(&server);
  }
  errand.stage = Errand::Stage::sent;
  raider::list_resources(servers, errand.tag,
                         [this, &errand](const Content& content) { finish(errand, content); });
}

void Errands::use_offer(Errand& errand) {
  const Json& command = errand.command;
  const bool is_prompt = command["type"] == "prompt";
  for (Server& server : roster_.servers()) {
    const std::vector<Offer>& offers = is_prompt ? server.prompts() : server.tools();
    const auto offer = std::ranges::find(offers, command["name"].text(), &Offer::name);
    if (offer == offers.end()) continue;
    Json arguments = command["arguments"];
    if (is_prompt) arguments = prompt_arguments(*offer, arguments.text());
    const Json params = Json::object(
        {{"name", offer->own_name}, {"arguments", arguments.empty() ? Json::object() : arguments}});
    if (is_ready(server, errand))
      ask(server, errand, is_prompt ? "prompts/get" : "tools/call", params,
          is_prompt ? of_prompt : Content::of_result);
    return;
  }
  if (!roster_.any(&Server::is_busy))
    throw Error("no MCP server offers '{}'", command["name"].text());
}

bool Errands::is_ready(Server& server, Errand& errand) {
  if (server.has_dropped_out() && !std::exchange(errand.has_restarted, true)) server.start();
  return !server.is_starting();
}

void Errands::ask(Server& server, Errand& errand, const std::string& method, const Json& params,
                  const Reader& read) {
  Session& session = server.session();
  errand.stage = Errand::Stage::sent;
  const Question question{method, params, TimeLimit(server.entry().call_seconds), errand.tag};
  session.ask(question, [this, &server, &errand, read](const RpcReply& reply) {
    if (reply.error && reply.error->code == LinkFault::expired && !errand.has_restarted) {
      errand.stage = Errand::Stage::waiting;
      return;
    }
    Content content =
        reply.error ? Content::failure(server.about(reply.error->message)) : read(reply.result);
    content.cap(server.entry().max_characters);
    finish(errand, content);
  });
}

void Errands::finish(Errand& errand, const Content& content, bool is_cancelled) {
  if (std::exchange(errand.stage, Errand::Stage::over) == Errand::Stage::over) return;
  const Json& command = errand.command;
  Json answer;
  if (command["type"] == "prompt") {
    answer = record("rendered",
                    {{"id", command["id"]}, {content.failed ? "error" : "content", content.text}});
  } else {
    const char* status = content.failed ? "failed" : "succeeded";
    answer = record("tool.result", {{"call", command["call"]},
                                    {"status", is_cancelled ? "cancelled" : status},
                                    {"content", content.text}});
  }
  emit_(answer.set_if_any("images", content.images));
}

}  // namespace raider
