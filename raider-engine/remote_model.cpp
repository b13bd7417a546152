#include "remote_model.h"

#include "common/error.h"
#include "dialects/dialect.h"
#include "failure.h"

namespace raider {
namespace {

constexpr std::size_t max_reply_size = 128 * MiB;
constexpr std::size_t kept_for_errors = 64 * KiB;
/// After the end marker only the usage and the end of the response are due.
constexpr double seconds_for_the_rest = 2;

}  // namespace

std::optional<Reply> RemoteModel::reply(const Conversation& conversation,
                                        const Listener& listener) {
  const Dialect& dialect = *endpoint_.engine.dialect;
  const auto decoder = dialect.decoder(listener.on_text);
  EventStream events([&](const ServerEvent& event) { decoder->take(parse_event(event)); });
  Body body;
  dialect.write(body, endpoint_, conversation);

  std::string start;
  const HttpTransfer transfer(client_, request_for(body), {.on_data = [&](std::string_view bytes) {
                                start += bytes.substr(0, kept_for_errors - start.size());
                                if (transfer.response().has_success_status()) events.feed(bytes);
                              }});
  const auto is_over = [&] { return transfer.ended() || listener.is_cancelled(); };
  poller_.wait_until([&] { return is_over() || decoder->is_complete(); });
  poller_.wait_until(is_over, seconds_for_the_rest);
  if (listener.is_cancelled()) return std::nullopt;

  if (transfer.ended() && transfer.response().ok()) events.finish();
  if (!decoder->is_complete())
    throw Error("{}", describe_failure(endpoint_, keys_, transfer.response(), std::move(start)));
  return decoder->finish();
}

HttpRequest RemoteModel::request_for(Body& body) const {
  const Dialect& dialect = *endpoint_.engine.dialect;
  const std::size_t query = std::min(endpoint_.url.find('?'), endpoint_.url.size());
  HttpRequest request{.method = "POST",
                      .url = std::string(endpoint_.url).insert(query, dialect.path(endpoint_)),
                      .headers = dialect.headers(endpoint_),
                      .body = body.take_pieces(),
                      .stall_seconds = endpoint_.stall_seconds,
                      .max_bytes = max_reply_size};
  request.headers.emplace_back("Content-Type", "application/json");
  return request;
}

/// Null for an event that carries nothing. An error may come in any event, also after the end.
Json RemoteModel::parse_event(const ServerEvent& event) const {
  const std::string_view data = trim(event.data);
  if (data.empty() || data == "[DONE]") return {};
  const auto json = Json::try_parse(data);
  if (event.name == "error" || (json && json->has("error"))) {
    const std::string words = error_text(json.value_or(Json()));
    throw Error("{} reported an error: {}", endpoint_.engine.name,
                quote_provider(words.empty() ? event.data : words, keys_));
  }
  if (json) return *json;
  // Skipping a damaged piece of the reply would leave a hole in a text or a file.
  if (data.starts_with('{'))
    throw Error("{} sent an event that is not JSON", endpoint_.engine.name);
  return {};
}

}  // namespace raider
