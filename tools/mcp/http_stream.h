#pragma once

#include <string>

#include "common/http/event_stream.h"
#include "link.h"

namespace raider {

/// One HTTP request to a server, whose reply is a JSON-RPC message or a stream of them.
class HttpStream {
 public:
  struct Handlers {
    /// Gets each message of a successful reply, and the body of an error, before anybody else.
    std::function<Json(const Json&)> redact;
    /// Runs before the first message.
    std::function<void(const HttpResponse&)> on_head;
    /// May destroy the stream.
    std::function<void()> on_end;
  };

  /// Hands the messages of a successful reply to `peer`.
  HttpStream(LinkHost& host, RpcPeer& peer, HttpRequest request, Handlers handlers);

  [[nodiscard]] const HttpResponse& response() const { return transfer_.response(); }
  [[nodiscard]] bool has_events() const;
  [[nodiscard]] const EventStream& events() const { return events_; }
  /// Once it has ended: why it brought no answer.
  [[nodiscard]] RpcError failure() const;

 private:
  void take(std::string_view bytes);
  void deliver(std::string_view text);
  void end();

  RpcPeer& peer_;
  Handlers handlers_;
  EventStream events_;
  std::string body_;
  std::string problem_;
  HttpTransfer transfer_;
};

}  // namespace raider
