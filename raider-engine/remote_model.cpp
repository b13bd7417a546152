#include "remote_model.h"

#include "failure.h"
#include "reply_reader.h"

namespace raider {
namespace {

constexpr std::size_t max_reply_size = 128 * MiB;
constexpr std::size_t kept_for_errors = 64 * KiB;
constexpr int max_pages = 20;
/// After the end marker only the usage and the end of the response are due.
constexpr double seconds_for_the_rest = 2;

HttpRequest request_for(const Endpoint& endpoint, const std::string& path) {
  const EngineOptions& options = endpoint.options;
  endpoint.require_key();
  HttpRequest request{.url = endpoint.url + path,
                      .headers = dialect_of(endpoint).headers(endpoint),
                      .stall_seconds = options.user_agent_timeout,
                      .pinned_address = options.address,
                      .proxy = options.proxy};
  if (!endpoint.query.empty()) request.url += (contains(path, "?") ? "&" : "?") + endpoint.query;
  return request;
}

/// Every dialect's list has one of these shapes.
void add_ids(std::vector<std::string>& ids, const Json& page) {
  for (const Json& list : {page["data"], page["models"], page["endpoints"], page}) {
    for (const Json& model : list.items()) {
      const Json id = model.is_string() ? model : model[model.has("id") ? "id" : "name"];
      const std::string_view prefix = id.text().starts_with("models/") ? "models/" : "";
      if (id.is_string()) ids.push_back(id.text().substr(prefix.size()));
    }
    if (!list.empty()) return;
  }
}

}  // namespace

Reply RemoteModel::reply(const Endpoint& endpoint, const Conversation& conversation,
                         const Listener& listener) {
  const Dialect& dialect = dialect_of(endpoint);
  HttpRequest request = request_for(endpoint, dialect.path(endpoint));
  endpoint.require_model();
  Body body;
  dialect.write(body, endpoint, conversation);
  request.method = "POST";
  request.headers.emplace_back("Content-Type", "application/json");
  request.body = body.take_pieces();
  request.max_bytes = max_reply_size;

  ReplyReader reader(endpoint, keys_, listener.on_text);
  std::string start;
  const HttpTransfer transfer(client_, std::move(request), {.on_data = [&](std::string_view bytes) {
                                start += bytes.substr(0, kept_for_errors - start.size());
                                if (transfer.response().has_success_status()) reader.feed(bytes);
                              }});
  const auto is_over = [&] { return transfer.ended() || listener.is_cancelled(); };
  poller_.wait_until([&] { return is_over() || reader.is_complete(); });
  poller_.wait_until(is_over, seconds_for_the_rest);
  listener.check();

  if (transfer.ended() && transfer.response().ok()) reader.end();
  if (!reader.is_complete()) throw response_failure(endpoint, keys_, transfer.response(), start);
  return reader.finish();
}

std::vector<std::string> RemoteModel::list(const Endpoint& endpoint, const Listener& listener) {
  std::vector<std::string> ids;
  Json page;
  for (int count = 0; count < max_pages; ++count) {
    const std::string path = dialect_of(endpoint).list_path(endpoint, page);
    if (path.empty()) break;
    page = get(endpoint, path, listener);
    add_ids(ids, page);
  }
  return ids;
}

Json RemoteModel::get(const Endpoint& endpoint, const std::string& path, const Listener& listener) {
  const HttpTransfer transfer(client_, request_for(endpoint, path));
  poller_.wait_until([&] { return transfer.ended() || listener.is_cancelled(); });
  listener.check();
  const HttpResponse& response = transfer.response();
  Json page = Json::try_parse(response.body).value_or(Json());
  if (!response.ok() || is_error_event(page))
    throw response_failure(endpoint, keys_, response, response.body.substr(0, kept_for_errors));
  if (!page.is_object() && !page.is_array())
    throw Error("{} sent no list of models\nhint: check the url", endpoint.engine.name);
  return page;
}

}  // namespace raider
