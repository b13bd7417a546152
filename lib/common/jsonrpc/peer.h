#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/json/json.h"

namespace raider {

/// The `error` of a JSON-RPC response. A request handler may throw one.
struct RpcError : std::exception {
  static constexpr int parse_error = -32700;
  static constexpr int invalid_request = -32600;
  static constexpr int method_not_found = -32601;
  static constexpr int invalid_params = -32602;
  static constexpr int internal_error = -32603;

  RpcError(int code, std::string message, Json data = {})
      : code(code), message(std::move(message)), data(std::move(data)) {}
  static RpcError unknown_method(std::string_view method);
  [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

  int code;
  std::string message;
  Json data;
};

struct RpcRequest {
  /// Null for a notification.
  Json id;
  std::string method;
  Json params;
};

struct RpcReply {
  Json result;
  std::optional<RpcError> error;
};

/// One end of a JSON-RPC 2.0 conversation, whatever carries it. Either end may ask.
/// The members of a batch are taken, and answered, one by one. A handler must not destroy its peer.
class RpcPeer {
 public:
  using OnReply = std::function<void(const RpcReply&)>;
  struct Handlers {
    /// Answers with `reply` or `refuse`, now or later. What it throws is the answer.
    std::function<void(const RpcRequest&)> on_request;
    std::function<void(const RpcRequest&)> on_notification;
    /// Gets what is no JSON-RPC. Without it the other end gets an error, as it does from a server.
    std::function<void(const std::string& problem)> on_garbage;
    /// Gets an error that belongs to no request.
    std::function<void(const RpcError&)> on_stray_error;
  };

  RpcPeer(std::function<void(const Json&)> send, Handlers handlers)
      : send_(std::move(send)), handlers_(std::move(handlers)) {}

  /// Returns the id. `on_reply` runs at most once.
  std::int64_t request(std::string_view method, const Json& params, OnReply on_reply);
  void notify(std::string_view method, const Json& params = {});
  void reply(const Json& id, const Json& result);
  void refuse(const Json& id, const RpcError& error);

  /// Ends the wait for one request, or for all, with an error of our own.
  void give_up(std::int64_t id, const RpcError& error);
  void give_up_all(const RpcError& error);
  [[nodiscard]] bool awaits(std::int64_t id) const { return waiting_.contains(id); }

  /// For the carrier: a message or batch that arrived, or what it could not parse.
  void receive(const Json& message);
  void receive_garbage(const std::string& problem, int code = RpcError::parse_error);

 private:
  void receive_one(const Json& message);
  void serve(const RpcRequest& request);
  void settle(std::int64_t id, const RpcReply& reply);
  void send(Json message);

  std::function<void(const Json&)> send_;
  Handlers handlers_;
  std::map<std::int64_t, OnReply> waiting_;
  std::int64_t last_id_ = 0;
};

}  // namespace raider
