#include "common/acp/agent.h"

#include <algorithm>

#include "common/acp/journals.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr int authentication_required = -32000;
constexpr std::size_t max_sessions = 64;

std::string root_from(const Json& params) {
  std::string cwd = params["cwd"].text();
  if (!cwd.starts_with('/') || !is_directory(cwd))
    throw RpcError(RpcError::invalid_params,
                   fmt::format("'cwd' must be the absolute path of a directory, not '{}'",
                               one_line(cwd, 200)));
  return cwd;
}

}  // namespace

void AcpAgent::on_request(const RpcRequest& request) {
  const std::string& method = request.method;
  if (method == "initialize") {
    client_capabilities_ = request.params["clientCapabilities"];
    return peer_.reply(request.id, capabilities());
  }
  if (method == "authenticate") return authenticate(request);
  if (needs_token())
    throw RpcError(authentication_required, "a token is needed\nhint: set RAIDER_HALL_ACP_TOKEN");
  if (method == "session/new") return open(request, new_acp_session_id());
  if (method == "session/load" || method == "session/resume")
    return open(request, request.params["sessionId"].text());
  if (method == "session/list" && host_.root.empty())
    return peer_.reply(request.id, list(request.params));
  if (method == "session/set_config_option") return session_of(request).set_config_option(request);
  if (method == "session/prompt") return session_of(request).prompt(request);
  if (method == "session/set_mode") return session_of(request).set_mode(request);
  if (method == "session/cancel") {
    session_of(request).cancel();
  } else if (method == "session/close") {
    session_of(request).close();
    sessions_.erase(request.params["sessionId"].text());
  } else {
    throw RpcError::unknown_method(method);
  }
  peer_.reply(request.id, Json::object());
}

void AcpAgent::on_notification(const RpcRequest& notification) {
  const auto found = sessions_.find(notification.params["sessionId"].text());
  if (notification.method == "session/cancel" && found != sessions_.end()) found->second.cancel();
}

Json AcpAgent::capabilities() const {
  Json methods = Json::array();
  if (needs_token())
    methods.push(Json::object({{"id", "token"},
                               {"name", "Token"},
                               {"description", "Send the Hall's token as _meta.token"}}));
  Json of_sessions = Json::object({{"close", Json::object()}, {"resume", Json::object()}});
  if (host_.root.empty()) of_sessions.set("list", Json::object());
  return Json::object(
      {{"protocolVersion", 1},
       {"agentInfo", Json::object({{"name", "raider"}, {"version", version()}})},
       {"authMethods", methods},
       {"agentCapabilities",
        Json::object(
            {{"loadSession", true},
             {"promptCapabilities", Json::object({{"image", true}, {"embeddedContext", true}})},
             {"mcpCapabilities", Json::object({{"http", host_.root.empty()}})},
             {"sessionCapabilities", of_sessions}})}});
}

void AcpAgent::authenticate(const RpcRequest& request) {
  if (needs_token() && !host_.accepts_token(request.params["_meta"]["token"].text()))
    throw RpcError(authentication_required, "the token is wrong");
  host_.accepts_token = nullptr;
  peer_.reply(request.id, Json::object());
}

void AcpAgent::open(const RpcRequest& request, const std::string& id) {
  std::erase_if(sessions_, [](const auto& entry) { return entry.second.has_failed(); });
  if (const auto found = sessions_.find(id); found != sessions_.end())
    return found->second.load(request);
  if (sessions_.size() == max_sessions)
    throw Error("{} sessions are open already\nhint: close one", max_sessions);
  const std::string root = host_.root.empty() ? root_from(request.params) : host_.root;
  AcpOpening opening{.id = id,
                     .root = root,
                     .journal = request.method == "session/new" ? "" : journal_of(root, id),
                     .params = request.params,
                     .client = client_capabilities_};
  roots_.insert(root);
  sessions_.try_emplace(id, poller_, peer_, host_, std::move(opening), request);
}

// Journals lie in their projects, so without a `cwd` only the folders that we know are searched.
Json AcpAgent::list(const Json& params) const {
  std::set<std::string> roots = roots_;
  if (roots.empty()) roots = {real_path(".")};
  if (params.has("cwd")) roots = {root_from(params)};
  std::vector<Json> sessions;
  for (const std::string& root : roots)
    std::ranges::copy(sessions_in(root), std::back_inserter(sessions));
  return Json::object({{"sessions", sessions}});
}

AcpSession& AcpAgent::session_of(const RpcRequest& request) {
  const std::string id = request.params["sessionId"].text();
  const auto found = sessions_.find(id);
  if (found == sessions_.end())
    throw RpcError(RpcError::invalid_params, fmt::format("unknown session '{}'", one_line(id, 60)));
  return found->second;
}

}  // namespace raider
