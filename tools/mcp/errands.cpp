#include "errands.h"

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "resources.h"
#include "tool_search.h"

namespace raider {
namespace {

constexpr int max_rounds = 10;
constexpr std::size_t max_forms = 10;
constexpr double progress_gap_seconds = 0.1;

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
  if (errand.stage == Errand::Stage::asking && errand.forms.empty())
    errand.stage = Errand::Stage::waiting;
  if (errand.stage >= Errand::Stage::sent) return;
  const Json& command = errand.command;
  try {
    if (command["type"] == "list") return list(errand);
    if (command["name"] == list_resources_tool) return list_resources(errand);
    if (command["name"] == find_tools_tool) return find_tools(errand);
    if (command["name"] == call_found_tool)
      throw Error("There is no tool '{}'. Use {} to get its whole name.",
                  one_line(command["arguments"]["name"].text(), 100), find_tools_tool);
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

void Errands::find_tools(Errand& errand) {
  if (roster_.any(&Server::is_starting)) return;
  // The caller may be allowed only some of the tools.
  const Json allowed = errand.command["context"]["tools"];
  const std::vector<std::string> listed = allowed.strings();
  const std::set<std::string> names(listed.begin(), listed.end());
  std::vector<Json> tools;
  for (const Server& server : roster_.servers())
    for (const Offer& tool : server.tools())
      if (allowed.is_null() || names.contains(tool.name)) tools.push_back(tool.description);
  finish(errand, raider::find_tools(tools, errand.command["arguments"]["query"].text()));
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
  Question question{method, params, TimeLimit(server.entry().call_seconds), errand.tag};
  question.params.set_if_any("inputResponses", errand.input_responses);
  if (!errand.request_state.is_null()) question.params.set("requestState", errand.request_state);
  if (errand.command.has("call")) {
    question.on_progress = [this, &errand](const std::string& text) {
      show_progress(errand, text);
    };
    question.on_form = [this, &server, &errand](const Json& request, auto reply) {
      add_form(server, errand, request, std::move(reply));
    };
  }
  session.ask(question, [this, &server, &errand, read](const RpcReply& reply) {
    dismiss_forms(errand);
    if (reply.error && reply.error->code == LinkFault::expired && !errand.has_restarted) {
      errand.stage = Errand::Stage::waiting;
      return;
    }
    if (reply.result["resultType"] == "input_required")
      return gather_input(server, errand, reply.result);
    Content content =
        reply.error ? Content::failure(server.about(reply.error->message)) : read(reply.result);
    content.cap(server.entry().max_characters);
    finish(errand, content);
  });
}

void Errands::gather_input(const Server& server, Errand& errand, const Json& interim) {
  const ServerEntry& entry = server.entry();
  const bool can_ask = entry.can_ask && errand.command.has("call");
  errand.stage = Errand::Stage::asking;
  errand.request_state = interim["requestState"];
  errand.input_responses = Json();
  try {
    if (++errand.rounds >= max_rounds) throw Error("after {} rounds", max_rounds);
    for (const auto& [key, request] : interim["inputRequests"].members()) {
      const auto keep = [&errand, name = key](const Json& reply) {
        errand.input_responses.set(name, reply);
      };
      if (request["method"] != "elicitation/create" || !(can_ask || entry.accepts_defaults))
        throw Error("raider does not offer '{}' here", one_line(request["method"].text(), 100));
      if (entry.accepts_defaults)
        keep(Form::filled_with_defaults(request["params"]));
      else
        add_form(server, errand, request["params"], keep);
    }
  } catch (const Error& error) {
    finish(errand,
           Content::failure(server.about(fmt::format("it wants more input: {}", error.what()))));
  }
}

void Errands::add_form(const Server& server, Errand& errand, const Json& request,
                       std::function<void(const Json&)> reply) {
  if (errand.forms.size() == max_forms) throw Error("more than {} forms at once", max_forms);
  errand.forms.push_back({Form(server.entry().name, request), std::move(reply)});
  if (errand.forms.size() == 1) ask_person(errand);
}

void Errands::ask_person(const Errand& errand) {
  Json question = errand.forms.front().form.question();
  emit_(question.set("type", "request.ask").set("call", errand.command["call"]));
}

void Errands::take_answer(const Json& answer) {
  for (Errand& errand : errands_) {
    if (errand.forms.empty() || errand.command["call"] != answer["call"]) continue;
    if (answer.has("error") || answer["dismissed"].flag()) return dismiss_forms(errand);
    if (const auto reply = errand.forms.front().form.take(answer["answer"].text())) {
      errand.forms.front().reply(*reply);
      errand.forms.pop_front();
    }
    if (!errand.forms.empty()) ask_person(errand);
  }
}

void Errands::dismiss_forms() {
  for (Errand& errand : errands_) dismiss_forms(errand);
}

void Errands::dismiss_forms(Errand& errand) {
  for (const OpenForm& open : std::exchange(errand.forms, {})) open.reply(Form::cancelled());
}

void Errands::show_progress(Errand& errand, const std::string& text) {
  const double now = steady_seconds();
  if (now < errand.last_progress + progress_gap_seconds) return;
  errand.last_progress = now;
  emit_(record("tool.progress", {{"call", errand.command["call"]}, {"content", text}}));
}

void Errands::finish(Errand& errand, const Content& content, bool is_cancelled) {
  if (std::exchange(errand.stage, Errand::Stage::over) == Errand::Stage::over) return;
  dismiss_forms(errand);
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
