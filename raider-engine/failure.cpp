#include "failure.h"

#include "common/error.h"

namespace raider {
namespace {

std::string hint_for(const Endpoint& endpoint, const HttpResponse& response) {
  const std::string variable = Keys::variable_of(endpoint.engine.name);
  if (response.status == 401 || response.status == 403)
    return (endpoint.key.empty() ? "set " : "check the key in ") + variable;
  if (response.status == 404)
    return fmt::format("check the model '{}' and the url", endpoint.model);
  if (!response.redirect.empty()) return "redirects are not followed: set url to the new address";
  switch (response.fault) {
    case HttpFault::tls: return "for a private authority, set SSL_CERT_FILE";
    case HttpFault::bad_url:
    case HttpFault::unreachable: return "check the url and the network";
    case HttpFault::timed_out: return "-o user_agent_timeout=SECONDS waits longer";
    default: return "";
  }
}

std::string problem_of(const Keys& keys, const HttpResponse& response, std::string start) {
  if (response.status == 0) return "did not answer: " + response.error;
  const Json document = Json::try_parse(start).value_or(Json());
  const bool is_page = trim(start).starts_with('<');
  if (response.has_success_status()) {
    if (!response.error.empty()) return "did not finish its reply: " + response.error;
    if (!is_page && document.is_null()) return "did not finish its reply: the stream ended early";
  }
  std::string words = error_text(document);
  if (words.empty()) words = is_page ? "a web page" : std::move(start);
  return fmt::format("answered with status {}{}{}{}", response.status,
                     response.has_success_status() ? " but no event stream" : "",
                     trim(words).empty() ? "" : ": ", quote_provider(words, keys));
}

}  // namespace

std::string error_text(const Json& document) {
  const Json error = document["error"];
  for (const Json& words : {error["message"], error, document["message"], document["detail"]}) {
    if (words.is_null()) continue;
    const Json raw = error["metadata"]["raw"];
    return (words.is_string() ? words.text() : words.dump()) +
           (raw.is_string() ? ": " + raw.text() : "");
  }
  return "";
}

std::string describe_failure(const Endpoint& endpoint, const Keys& keys,
                             const HttpResponse& response, std::string start) {
  const std::string hint = hint_for(endpoint, response);
  return fmt::format("{} {}{}{}", endpoint.engine.name,
                     problem_of(keys, response, std::move(start)),
                     hint.empty() ? "" : "\nhint: ", hint);
}

std::string quote_provider(std::string text, const Keys& keys) {
  keys.redact(text);
  return one_line(text, 600);
}

}  // namespace raider
