#include "http_link.h"

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "protocol.h"

namespace raider {
namespace {

/// Requests have their own timeouts, and a standing stream may be silent for ever.
constexpr double endless_seconds = 1e9;
constexpr double notification_seconds = 10;
constexpr double farewell_seconds = 1;
constexpr double shortest_retry_seconds = 0.05;
constexpr int max_redirects = 3;
/// Past this, a server that asks faster than it listens gets no more answers.
constexpr std::size_t max_trips = 200;
/// A server may leave a stream open after its answer. To close one costs the connection.
constexpr std::size_t max_lingering = 8;

std::string origin_of(std::string_view url) {
  return lower_case(url.substr(0, url.find_first_of("/?#", url.find("://") + 3)));
}

bool has_forgotten_us(int status, const RpcError& error) {
  // The protocol says 404; servers after the pattern of its SDK's examples say 400.
  return status == 404 || (status == 400 && contains(lower_case(error.message), "session"));
}

}  // namespace

HttpLink::HttpLink(LinkHost& host, const ServerEntry& entry, Handlers handlers)
    : host_(host),
      on_lost_(std::move(handlers.on_lost)),
      url_(entry.url),
      headers_(entry.headers),
      peer_([this](const Json& message) { send(message); }, std::move(handlers.peer)) {
  if (!entry.has_own_authorization())
    token_.emplace(host, entry, [this](const auto& failure) { go_on_with_token(failure); });
}

bool HttpLink::is_closed() const {
  // To break off a renewal could lose the only refresh token that still works.
  return closing_ && trips_.empty() && !(token_ && token_->is_renewing());
}

std::int64_t HttpLink::Trip::id() const {
  return message.has("method") ? message["id"].integer() : 0;
}

bool HttpLink::is_stateless() const { return revision_ == stateless_revision; }

void HttpLink::admit_tool(const std::string& name, const Json& schema) {
  if (is_stateless()) mirrored_[name] = mirrored_arguments(schema);
}

void HttpLink::close(bool /*is_patient*/) {
  if (std::exchange(closing_, true)) return;
  held_.reset();
  for (Trip& trip : trips_) trip.is_unwanted = true;
  drop(0);
  if (!session_.empty()) set_out("DELETE");
}

void HttpLink::send(const Json& message) {
  const Json method = message["method"];
  if (closing_ || (method.is_null() && trips_.size() > max_trips)) return;
  if (held_) return held_->push_back(message);
  if (method == "notifications/cancelled") {
    drop(message["params"]["requestId"].integer());
    if (is_stateless()) return;  // there, to close the stream is to cancel
  }
  if (method == "notifications/initialized") held_.emplace();
  if (trips_.size() > max_lingering)
    for (const Trip& trip : trips_)
      if (trip.id() != 0 && !trip.is_unwanted && !peer_.awaits(trip.id())) drop(trip.id());
  set_out("POST", message);
}

void HttpLink::drop(std::int64_t id) {
  for (Trip& trip : trips_) trip.is_unwanted |= id != 0 && trip.id() == id;
  // Not at once: we may be inside one of their handlers.
  sweep_ = host_.poller.after(
      0, [this] { trips_.remove_if([](const Trip& trip) { return trip.is_unwanted; }); });
}

void HttpLink::set_out(const std::string& method, const Json& message) {
  Trip& trip = trips_.emplace_back();
  trip.method = method;
  trip.message = message;
  if (method == "POST") trip.body = message.dump();
  travel(trip);
}

void HttpLink::travel(Trip& trip) {
  if (token_ && token_->is_due() && !trip.has_renewed && !closing_) return await_token(trip);
  trip.token = token_ ? token_->current() : "";
  const auto redact = [this](const Json& heard) {
    return token_ ? token_->redacted(heard) : heard;
  };
  const auto note_session = [this, &trip](const HttpResponse& response) {
    if (trip.message["method"] == "initialize") session_ = response.header("mcp-session-id");
  };
  try {
    trip.stream.emplace(
        host_, peer_, request_for(trip),
        HttpStream::Handlers{redact, note_session, [this, &trip] { arrive(trip); }});
  } catch (const Error& error) {
    trip.delay = host_.poller.after(0, [this, &trip, problem = std::string(error.what())] {
      finish(trip, {LinkFault::broken, problem});
    });
  }
}

HttpRequest HttpLink::request_for(const Trip& trip) const {
  HttpRequest request{.method = trip.method,
                      .url = url_,
                      .headers = headers_,
                      .stall_seconds = endless_seconds,
                      .max_bytes = max_line_size - 1};
  HttpHeaders& headers = request.headers;
  const bool is_get = trip.method == "GET";
  headers.emplace_back("Accept",
                       is_get ? "text/event-stream" : "application/json, text/event-stream");
  if (!trip.token.empty()) headers.emplace_back("Authorization", "Bearer " + trip.token);
  if (!session_.empty()) headers.emplace_back("Mcp-Session-Id", session_);
  if (!revision_.empty()) headers.emplace_back("MCP-Protocol-Version", revision_);
  if (!trip.last_event.empty()) headers.emplace_back("Last-Event-ID", trip.last_event);
  if (!is_get && trip.id() == 0)
    request.total_seconds = closing_ ? farewell_seconds : notification_seconds;
  if (trip.method != "POST") return request;
  request.body = {trip.body};
  headers.emplace_back("Content-Type", "application/json");
  if (is_stateless()) {
    const auto tool = mirrored_.find(trip.message["params"]["name"].text());
    std::ranges::copy(
        routing_headers(trip.message,
                        tool == mirrored_.end() ? std::vector<MirroredArgument>() : tool->second),
        std::back_inserter(headers));
  }
  return request;
}

void HttpLink::arrive(Trip& trip) {
  if (trip.is_unwanted || handles_refusal(trip) || follows_redirect(trip) || resumes(trip)) return;
  const RpcError error = trip.stream->failure();
  // A resumed request has already been acted on.
  const bool is_new_request = trip.method == "POST" && trip.id() != 0;
  if (is_new_request && !session_.empty() &&
      has_forgotten_us(trip.stream->response().status, error)) {
    session_.clear();
    peer_.give_up(trip.id(), {LinkFault::expired, "it has ended our session"});
    return on_lost_({LinkFault::broken, "it has ended our session"});
  }
  finish(trip, error);
}

bool HttpLink::handles_refusal(Trip& trip) {
  const HttpResponse& response = trip.stream->response();
  const bool lacks_scope =
      response.status == 403 &&
      Challenge::parse(response.header("www-authenticate")).error == "insufficient_scope";
  if (!token_ || closing_ || (response.status != 401 && !lacks_scope)) return false;
  token_->note_refusal(response);
  if (trip.token != token_->current() || (lacks_scope && token_->adopts_newer_login()))
    travel(trip);
  else if (lacks_scope)
    finish(trip, token_->needs_login("its login lacks a right that this needs"));
  else if (trip.has_renewed)
    finish(trip, token_->needs_login("it refuses its login"));
  else
    await_token(trip);
  return true;
}

void HttpLink::await_token(Trip& trip) {
  trip.has_renewed = trip.awaits_token = true;
  token_->renew();
}

void HttpLink::go_on_with_token(const std::optional<RpcError>& failure) {
  // Each step may add or remove trips, so the search starts anew.
  for (auto trip = trips_.end();
       !token_->is_renewing() &&
       (trip = std::ranges::find_if(trips_, &Trip::awaits_token)) != trips_.end();) {
    trip->awaits_token = false;
    if (trip->is_unwanted) continue;
    if (failure)
      finish(*trip, *failure);
    else
      travel(*trip);
  }
}

bool HttpLink::follows_redirect(Trip& trip) {
  const HttpResponse& response = trip.stream->response();
  if ((response.status != 307 && response.status != 308) || ++trip.redirects > max_redirects ||
      origin_of(response.redirect) != origin_of(url_))
    return false;
  url_ = response.redirect;
  travel(trip);
  return true;
}

bool HttpLink::resumes(Trip& trip) {
  if (is_stateless() || !trip.stream->has_events() ||
      trip.stream->response().fault == HttpFault::too_large)
    return false;
  const EventStream& events = trip.stream->events();
  if (!events.last_id().empty()) trip.last_event = events.last_id();
  if (const auto ms = events.retry_milliseconds())
    trip.retry_seconds = std::max(static_cast<double>(*ms) / 1000, shortest_retry_seconds);
  const bool is_standing = trip.method == "GET" && trip.id() == 0;
  if (!is_standing && (!peer_.awaits(trip.id()) || trip.last_event.empty())) return false;
  trip.method = "GET";
  trip.has_renewed = false;
  trip.delay = host_.poller.after(trip.retry_seconds, [this, &trip] {
    if (trip.id() != 0 && !peer_.awaits(trip.id())) return drop(trip.id());
    travel(trip);
  });
  return true;
}

void HttpLink::finish(Trip& trip, const RpcError& error) {
  const std::int64_t id = trip.id();
  const bool ends_handshake = trip.message["method"] == "notifications/initialized";
  trips_.remove_if([&](const Trip& other) { return &other == &trip; });
  peer_.give_up(id, error);
  if (!ends_handshake || !held_) return;
  if (wants_stream_) set_out("GET");
  const auto held = std::exchange(held_, std::nullopt);
  for (const Json& message : *held) send(message);
}

}  // namespace raider
