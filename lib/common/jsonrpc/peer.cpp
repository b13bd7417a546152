#include "common/jsonrpc/peer.h"

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

RpcReply reply_of(const Json& message) {
  const Json error = message["error"];
  if (error.is_null()) return {.result = message["result"]};
  const auto code = static_cast<int>(error["code"].integer(RpcError::internal_error));
  const Json text = error["message"];
  return {.error = RpcError(code, text.is_string() ? text.text() : error.dump(), error["data"])};
}

Json call_of(std::string_view method, const Json& params) {
  Json call = Json::object({{"method", method}});
  if (!params.is_null()) call.set("params", params);
  return call;
}

}  // namespace

RpcError RpcError::unknown_method(std::string_view method) {
  return {method_not_found, fmt::format("unknown method '{}'", one_line(method, 100))};
}

std::int64_t RpcPeer::request(std::string_view method, const Json& params, OnReply on_reply) {
  const std::int64_t id = ++last_id_;
  waiting_[id] = std::move(on_reply);
  Json call = call_of(method, params);
  send(call.set("id", id));
  return id;
}

void RpcPeer::notify(std::string_view method, const Json& params) { send(call_of(method, params)); }

void RpcPeer::reply(const Json& id, const Json& result) {
  send(Json::object({{"id", id}, {"result", result}}));
}

void RpcPeer::refuse(const Json& id, const RpcError& error) {
  Json fields = Json::object({{"code", error.code}, {"message", error.message}});
  if (!error.data.is_null()) fields.set("data", error.data);
  send(Json::object({{"id", id}, {"error", fields}}));
}

void RpcPeer::give_up(std::int64_t id, const RpcError& error) { settle(id, {.error = error}); }

void RpcPeer::give_up_all(const RpcError& error) {
  for (const auto& [id, on_reply] : std::exchange(waiting_, {})) on_reply({.error = error});
}

void RpcPeer::receive(const Json& message) {
  if (!message.is_array() || message.empty()) return receive_one(message);
  for (const Json& member : message.items()) receive_one(member);
}

void RpcPeer::receive_garbage(const std::string& problem, int code) {
  if (handlers_.on_garbage)
    handlers_.on_garbage(problem);
  else
    refuse(nullptr, {code, problem});
}

void RpcPeer::receive_one(const Json& message) {
  const Json id = message["id"];
  if (message["method"].is_string() && (id.is_null() || id.is_number() || id.is_string()))
    return serve({.id = id, .method = message["method"].text(), .params = message["params"]});
  if (id.is_null() && message.has("error") && handlers_.on_stray_error)
    return handlers_.on_stray_error(*reply_of(message).error);
  // A `result` may be null, so only the members' names tell.
  for (const auto& [name, value] : message.members())
    if (name == "result" || name == "error")
      return settle(parse_integer(id.text()).value_or(id.integer()), reply_of(message));
  const std::string problem = "not a JSON-RPC request, notification or response";
  if (!handlers_.on_garbage && (id.is_number() || id.is_string()))
    return refuse(id, {RpcError::invalid_request, problem});
  receive_garbage(problem, RpcError::invalid_request);
}

void RpcPeer::serve(const RpcRequest& request) {
  if (request.id.is_null()) {
    if (handlers_.on_notification) handlers_.on_notification(request);
    return;
  }
  try {
    if (!handlers_.on_request) throw RpcError::unknown_method(request.method);
    handlers_.on_request(request);
  } catch (const RpcError& error) {
    refuse(request.id, error);
  } catch (const Error& error) {
    refuse(request.id, {RpcError::internal_error, error.what()});
  }
}

void RpcPeer::settle(std::int64_t id, const RpcReply& reply) {
  if (const auto waiting = waiting_.extract(id)) waiting.mapped()(reply);
}

void RpcPeer::send(Json message) { send_(message.set("jsonrpc", "2.0")); }

}  // namespace raider
