#include "remote_model.h"

#include <algorithm>

#include "credentials.h"
#include "failure.h"
#include "reply_reader.h"

namespace raider {
namespace {

constexpr std::size_t max_reply_size = 128 * MiB;
constexpr std::size_t kept_for_errors = 64 * KiB;
constexpr int max_pages = 20;
/// After the end marker only the usage and the end of the response are due.
constexpr double seconds_for_the_rest = 2;
/// A server may keep a connection alive for this many times `user_agent_timeout` with nothing to
/// say.
constexpr int idle_timeouts = 3;
constexpr double seconds_to_describe = 5;

HttpRequest request_for(const Endpoint& endpoint, const std::string& path,
                        std::string_view body = {}) {
  const EngineOptions& options = endpoint.options;
  HttpRequest request{.url = endpoint.url + path,
                      .headers = dialect_of(endpoint).headers(endpoint),
                      .stall_seconds = options.user_agent_timeout,
                      .pinned_address = options.address,
                      .proxy = options.proxy};
  if (!endpoint.query.empty()) request.url += (contains(path, "?") ? "&" : "?") + endpoint.query;
  if (!body.empty()) {
    request.method = "POST";
    request.headers.emplace_back("Content-Type", "application/json");
    request.body = {body};
  }
  authorize(request, endpoint);
  return request;
}

}  // namespace

Reply RemoteModel::reply(const Endpoint& endpoint, const Conversation& conversation,
                         const Listener& listener) {
  const Dialect& dialect = dialect_of(endpoint);
  HttpRequest request = request_for(endpoint, dialect.path(endpoint), "{}");
  endpoint.require_model();
  Body body;
  dialect.write(body, endpoint, conversation);
  request.body = body.take_pieces();
  request.max_bytes = max_reply_size;

  ReplyReader reader(endpoint, keys_, listener);
  std::string start;
  const HttpTransfer transfer(client_, std::move(request), {.on_data = [&](std::string_view bytes) {
                                start += bytes.substr(0, kept_for_errors - start.size());
                                if (transfer.response().has_success_status()) reader.feed(bytes);
                              }});
  const auto is_over = [&] { return transfer.ended() || listener.is_cancelled(); };
  const double patience = idle_timeouts * endpoint.options.user_agent_timeout;
  while (!is_over() && !reader.is_complete())
    if (!poller_.wait_until(
            [&, events = reader.events()] { return is_over() || reader.events() != events; },
            patience))
      throw Failure(
          fmt::format("{} sent nothing but keep-alives for {:g} s", endpoint.engine.name, patience),
          Remedy::retry_twice);
  poller_.wait_until(is_over, seconds_for_the_rest);
  listener.check();

  if (transfer.ended() && transfer.response().ok()) reader.end();
  if (!reader.is_complete()) throw response_failure(endpoint, keys_, transfer.response(), start);
  return reader.finish();
}

std::vector<ListedModel> RemoteModel::list(const Endpoint& endpoint, const Listener& listener) {
  std::vector<ListedModel> models;
  Json page;
  for (int count = 0; count < max_pages; ++count) {
    const std::string path = dialect_of(endpoint).list_path(endpoint, page);
    if (path.empty()) break;
    page = fetch(endpoint, request_for(endpoint, path), listener);
    std::ranges::move(models_in(page), std::back_inserter(models));
  }
  return models;
}

void RemoteModel::complete_endpoint(Endpoint& endpoint, const Listener& listener) {
  const auto attempt = [](const std::function<void()>& question) {
    try {
      question();
    } catch (const Error&) {
      return;  // If the server is at fault, the request itself will say so.
    }
  };
  Endpoint asked = endpoint;
  asked.options.user_agent_timeout =
      std::min(asked.options.user_agent_timeout, seconds_to_describe);
  if (asked.model.empty() || asked.facts.window_is_assumed)
    attempt([&] { learn_from_list(asked, listener); });
  if (asked.model.empty()) asked.set_model(std::string(asked.engine.default_model));
  if (asked.engine.sets_window && !asked.options.context_size)
    attempt([&] {
      const std::string body = Json::object({{"model", asked.model}}).dump();
      asked.facts.window = ollama_window(fetch(asked, request_for(asked, "/show", body), listener),
                                         asked.facts.window);
    });
  endpoint.model = asked.model;
  endpoint.facts = asked.facts;
}

void RemoteModel::learn_from_list(Endpoint& endpoint, const Listener& listener) {
  const std::vector<ListedModel> models = list(endpoint, listener);
  if (endpoint.model.empty() && models.size() == 1) endpoint.set_model(models[0].id);
  auto model = std::ranges::find(models, endpoint.model, &ListedModel::id);
  // A server with one model answers to any name.
  if (models.size() == 1) model = models.begin();
  if (model == models.end() || !endpoint.facts.window_is_assumed) return;
  std::int64_t window = model->window.value_or(0);
  if (window == 0 && model->is_llama_cpp && endpoint.url.ends_with("/v1")) {
    Endpoint top = endpoint;
    top.url.erase(top.url.rfind('/'));
    window =
        fetch(top, request_for(top, "/props"), listener)["default_generation_settings"]["n_ctx"]
            .integer();
  }
  if (model->output_cap) endpoint.facts.output_cap = model->output_cap;
  if (window <= 0) return;
  endpoint.facts.window = window;
  endpoint.facts.window_is_assumed = false;
}

Json RemoteModel::fetch(const Endpoint& endpoint, HttpRequest request, const Listener& listener) {
  request.total_seconds = idle_timeouts * request.stall_seconds;
  request.accepts_compression = true;
  const HttpTransfer transfer(client_, std::move(request));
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
