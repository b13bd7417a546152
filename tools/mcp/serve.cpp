#include "serve.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "protocol.h"

namespace raider {
namespace {

constexpr double ending_seconds = 5;

Json our_capabilities() { return Json::object({{"tools", Json::object()}}); }

std::vector<std::string> all_revisions() {
  std::vector<std::string> revisions = handshake_revisions();
  revisions.insert(revisions.begin(), stateless_revision);
  return revisions;
}

Json greeting(const Json& params) {
  const Json wanted = params["protocolVersion"];
  const bool is_known = is_among(wanted.text(), handshake_revisions());
  return Json::object({{"protocolVersion", is_known ? wanted : handshake_revisions().front()},
                       {"capabilities", our_capabilities()},
                       {"serverInfo", our_identity()}});
}

/// Leaves out those that only steer raider's own conversation.
std::vector<Json> offered_tools(const Json& status) {
  std::vector<Json> tools;
  for (const Json& tool : status["tools"].items()) {
    const Json effect = tool["effect"];
    if (effect == "none" || tool["name"] == "skill") continue;
    const Json hints = Json::object({{"readOnlyHint", effect == "read"},
                                     {"openWorldHint", effect != "read" && effect != "write"}});
    tools.push_back(Json::object({{"name", tool["name"]},
                                  {"description", tool["description"].text()},
                                  {"inputSchema", tool["parameters"]},
                                  {"annotations", hints}}));
  }
  return tools;
}

/// A client's model must not approve its own calls, so each question gets a no.
Json refusal_of(const Json& question) {
  std::string reason = "nobody can be asked under 'raider mcp serve'";
  if (const std::string rules = join(question["suggested_rules"].strings(), "' --allow '");
      !rules.empty())
    reason += fmt::format("; --allow '{}' would allow it", rules);
  return record("answer", {{"call", question["call"]}, {"answer", "no"}, {"reason", reason}});
}

Json block_of(const Json& attachment) {
  const Json type = attachment["media_type"];
  if (type.text().starts_with("image/"))
    return Json::object({{"type", "image"}, {"mimeType", type}, {"data", attachment["data"]}});
  const Json resource = Json::object(
      {{"uri", "raider:attachment"}, {"mimeType", type}, {"blob", attachment["data"]}});
  return Json::object({{"type", "resource"}, {"resource", resource}});
}

Json tool_result(const Json& reply) {
  const Json text = reply[reply.has("error") ? "error" : "content"];
  Json content = Json::array({Json::object({{"type", "text"}, {"text", text.text()}})});
  for (const Json& attachment : reply["images"].items()) content.push(block_of(attachment));
  return Json::object({{"content", content}, {"isError", reply["status"] != "succeeded"}});
}

}  // namespace

McpService::McpService(const Command& driver)
    : signals_(poller_, {SIGINT, SIGTERM, SIGHUP},
               [this](int signal) { end_ = ExitStatus{.signal = signal}; }),
      driver_(poller_, driver,
              {.on_record = [this](const Json& event) { hear(event); },
               .on_malformed = [](const std::string& problem) { warn(problem); },
               .on_exit = [this](ExitStatus status) { end_ = end_.value_or(status); }}),
      client_(poller_, Fd::duplicate(STDIN_FILENO), Fd::duplicate(STDOUT_FILENO),
              {.on_request = [this](const RpcRequest& request) { take(request); },
               .on_notification =
                   [this](const RpcRequest& heard) {
                     if (heard.method == "notifications/cancelled")
                       cancel(heard.params["requestId"]);
                   }}),
      client_gone_(poller_.on_hangup(STDOUT_FILENO, [this] { end_ = ExitStatus{}; })) {
  driver_.send(record("status", {{"id", "tools"}}));
}

ExitStatus McpService::run() {
  poller_.wait_until([&] {
    send_next();
    return end_ || !client_.writer().problem().empty() ||
           (client_.ended() && tools_ && jobs_.empty() && client_.writer().backlog() == 0);
  });
  const std::string problem = client_.writer().problem();
  for (const Job& job : std::exchange(jobs_, {}))
    client_.refuse(job.request.id, {RpcError::internal_error, "raider has ended; see its stderr"});
  if (end_ || !problem.empty()) driver_.signal(SIGTERM);
  driver_.input().close();
  poller_.wait_until([&] { return driver_.exited(); }, ending_seconds);
  if (!problem.empty()) throw Error("cannot write to standard output: {}", problem);
  return end_.value_or(ExitStatus{.code = 1});
}

void McpService::take(const RpcRequest& request) {
  const Json revision = request.params["_meta"][revision_key];
  if (!revision.is_null() && !is_among(revision.text(), all_revisions()))
    throw RpcError(unsupported_revision, "unsupported protocol version",
                   Json::object({{"supported", all_revisions()}, {"requested", revision}}));
  const std::string& method = request.method;
  if (method == "initialize") return client_.reply(request.id, greeting(request.params));
  if (method == "ping") return respond(request, Json::object());
  if (method == "server/discover")
    return respond(request, Json::object({{"supportedVersions", all_revisions()},
                                          {"capabilities", our_capabilities()}}));
  if (method != "tools/list" && method != "tools/call") throw RpcError::unknown_method(method);
  if (method == "tools/list" && tools_) return respond(request, Json::object({{"tools", *tools_}}));
  jobs_.push_back({request});
}

void McpService::cancel(const Json& id) {
  for (Job& job : jobs_) {
    if (job.request.id != id || std::exchange(job.is_cancelled, true)) continue;
    if (is_awaiting_ && &job == &jobs_.front()) driver_.send(record("cancel"));
  }
}

void McpService::send_next() {
  for (; tools_ && !is_awaiting_ && !jobs_.empty(); jobs_.pop_front()) {
    const auto& [request, is_cancelled] = jobs_.front();
    if (is_cancelled) continue;
    const Json name = request.params["name"];
    const Json arguments =
        request.params.has("arguments") ? request.params["arguments"] : Json::object();
    if (request.method == "tools/list") {
      respond(request, Json::object({{"tools", *tools_}}));
    } else if (std::ranges::none_of(*tools_, [&](const Json& it) { return it["name"] == name; })) {
      client_.refuse(request.id, {RpcError::invalid_params,
                                  fmt::format("unknown tool '{}'", one_line(name.text(), 100))});
    } else if (!arguments.is_object()) {
      client_.refuse(request.id, {RpcError::invalid_params, "'arguments' must be an object"});
    } else {
      driver_.send(record("call", {{"id", "call"}, {"name", name}, {"arguments", arguments}}));
      is_awaiting_ = true;
      return;
    }
  }
}

void McpService::hear(const Json& event) {
  if (event["type"] == "notice") warn(event["text"].text());
  if (event["type"] == "permission.asked") driver_.send(refusal_of(event));
  if (event["type"] != "reply") return;
  if (event["id"] == "tools") tools_ = offered_tools(event);
  if (event["id"] != "call" || jobs_.empty()) return;
  if (!jobs_.front().is_cancelled) respond(jobs_.front().request, tool_result(event));
  jobs_.pop_front();
  is_awaiting_ = false;
}

void McpService::respond(const RpcRequest& request, Json result) {
  const bool is_discovery = request.method == "server/discover";
  if (is_discovery || request.params["_meta"][revision_key] == stateless_revision) {
    result.set("resultType", "complete")
        .set("_meta", Json::object({{"io.modelcontextprotocol/serverInfo", our_identity()}}));
    if (is_discovery || result.has("tools")) result.set("ttlMs", 0).set("cacheScope", "private");
  }
  client_.reply(request.id, result);
}

}  // namespace raider
