#include "http_stream.h"

#include "common/json/jsonl.h"
#include "common/os/error.h"

namespace raider {
namespace {

std::string hint_for(int status) {
  if (status == 401) return "\nhint: check the Authorization in the server's 'headers'";
  if (status / 100 == 3) return "\nhint: only a 307 or 308 to the same origin is followed";
  return "";
}

}  // namespace

HttpStream::HttpStream(LinkHost& host, RpcPeer& peer, HttpRequest request, Handlers handlers)
    : peer_(peer),
      handlers_(std::move(handlers)),
      events_(
          [this](const ServerEvent& event) {
            if (event.name.empty() || event.name == "message") deliver(event.data);
          },
          max_line_size),
      transfer_(host.http(), std::move(request),
                {.on_data = [this](std::string_view bytes) { take(bytes); },
                 .on_end = [this] { end(); }}) {}

bool HttpStream::has_events() const {
  return response().has_success_status() &&
         lower_case(response().header("content-type")).starts_with("text/event-stream");
}

RpcError HttpStream::failure() const {
  const HttpResponse& reply = response();
  if (reply.fault != HttpFault::none) return {LinkFault::broken, reply.error};
  if (reply.has_success_status())
    return {LinkFault::broken, problem_.empty() ? "its reply ended without an answer" : problem_};
  const Json body = handlers_.redact(Json::try_parse(body_).value_or(Json(body_)));
  const Json error = body["error"];
  const Json words = error.has("message") ? error["message"] : body;
  const std::string said = one_line(words.is_string() ? words.text() : words.dump(), 300);
  return {static_cast<int>(error["code"].integer(LinkFault::broken)),
          fmt::format("HTTP {}{}{}{}", reply.status, said.empty() ? "" : ": ", said,
                      hint_for(reply.status)),
          error["data"]};
}

void HttpStream::take(std::string_view bytes) {
  if (const auto on_head = std::exchange(handlers_.on_head, {})) on_head(response());
  if (has_events())
    events_.feed(bytes);
  else
    body_ += bytes;
}

void HttpStream::deliver(std::string_view text) {
  if (trim(text).empty()) return;
  if (const auto message = Json::try_parse(text)) return peer_.receive(handlers_.redact(*message));
  problem_ =
      fmt::format("its reply is not JSON: '{}'", one_line(handlers_.redact(text).text(), 100));
  if (has_events()) peer_.receive_garbage(problem_);
}

void HttpStream::end() {
  if (response().ok()) {
    events_.finish();
    deliver(body_);
  }
  const auto on_end = std::move(handlers_.on_end);
  on_end();
}

}  // namespace raider
