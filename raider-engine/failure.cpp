#include "failure.h"

namespace raider {
namespace {

/// A provider's text on one short line. Keys go first, since the cut could leave half of one.
std::string quote_provider(std::string text, const Keys& keys) {
  keys.redact(text);
  return one_line(text, 600);
}

std::string hint_for(const Endpoint& endpoint, const ProviderError& provider_error) {
  if (provider_error.status == 401 || provider_error.status == 403 ||
      provider_error.says({"api key not valid", "api_key_invalid"}))
    return (endpoint.key.empty() ? "set " : "check the key in ") + endpoint.key_source();
  if (provider_error.is_about_money())
    return "check the account's credit and quota, or name a --fallback";
  if (provider_error.says({"function tools with reasoning_effort", "/v1/responses"}))
    return "this model needs -e responses";
  if (provider_error.status == 404 ||
      provider_error.says({"model_not_found", "invalid model", "not a valid model",
                           "model not exist", "unknown model"}))
    return fmt::format("check the model '{}' and the url; 'raider models' lists the models for -m",
                       endpoint.model);
  return "";
}

std::string hint_for(const HttpResponse& response, bool is_page) {
  if (!response.redirect.empty()) return "redirects are not followed: set url to the new address";
  switch (response.fault) {
    case HttpFault::tls: return "for a private authority, set SSL_CERT_FILE";
    case HttpFault::bad_url:
    case HttpFault::unreachable: return "check the url and the network";
    case HttpFault::timed_out: return "-o user_agent_timeout=SECONDS waits longer";
    default: return is_page ? "check the url and any proxy on the way" : "";
  }
}

Failure with_hint(const Endpoint& endpoint, std::string problem, std::string hint, Remedy remedy,
                  std::optional<double> delay, std::optional<ProviderError> cause = {}) {
  constexpr double longest_wait = 120;
  if (is_retry(remedy) && delay > longest_wait) {
    remedy = Remedy::fall_back;
    problem += fmt::format(" (it asks for a wait of {:.0f} minutes)", *delay / 60);
    hint = "try again then, or name a --fallback";
  }
  return {
      fmt::format("{} {}{}{}", endpoint.engine.name, problem, hint.empty() ? "" : "\nhint: ", hint),
      remedy, delay, std::move(cause)};
}

Remedy remedy_for(HttpFault fault) {
  switch (fault) {
    case HttpFault::unreachable:
    case HttpFault::timed_out: return Remedy::retry_twice;
    case HttpFault::none:
    case HttpFault::broken: return Remedy::retry;
    default: return Remedy::none;
  }
}

}  // namespace

Failure response_failure(const Endpoint& endpoint, const Keys& keys, const HttpResponse& response,
                         const std::string& start) {
  const bool is_page = trim(start).starts_with('<');
  const Json document = Json::try_parse(start).value_or(Json());
  const bool is_success = response.has_success_status();
  if (is_success && is_error_event(document)) return event_failure(endpoint, keys, start);
  // One line of a stream of lines is a document too.
  const bool is_no_stream = is_page || (!document.is_null() && !document.has("done"));
  if (response.status == 0 || (is_success && (!response.error.empty() || !is_no_stream)))
    return with_hint(endpoint,
                     (is_success ? "did not finish its reply: " : "did not answer: ") +
                         (response.error.empty() ? "the stream ended early" : response.error),
                     hint_for(response, false), remedy_for(response.fault), {});

  const ProviderError provider_error(start, response.status);
  const std::string words = is_page ? "a web page" : quote_provider(provider_error.words, keys);
  std::string hint = hint_for(endpoint, provider_error);
  if (hint.empty()) hint = hint_for(response, is_page);
  Remedy remedy = is_success ? Remedy::none : provider_error.remedy();
  if (response.status == 400 && words.empty() && endpoint.engine.overflows_silently)
    remedy = Remedy::compact;
  const std::string order = response.header("x-should-retry");
  if (order == "true" && remedy == Remedy::none) remedy = Remedy::retry;
  if (order == "false" && is_retry(remedy)) remedy = Remedy::fall_back;
  const auto delay = asked_delay(response);
  return with_hint(
      endpoint,
      fmt::format("answered with status {}{}{}{}", response.status,
                  is_success ? " but no event stream" : "", words.empty() ? "" : ": ", words),
      hint, remedy, delay ? delay : provider_error.delay, provider_error);
}

bool is_error_event(const Json& event) {
  const Json error = event["error"];
  return !error.empty() || !error.text().empty() || event["type"] == "error" ||
         event["type"] == "response.failed" || !event["success"].flag(true) ||
         event["base_resp"]["status_code"].integer() != 0;
}

Failure event_failure(const Endpoint& endpoint, const Keys& keys, const std::string& data) {
  const ProviderError provider_error(data);
  return with_hint(endpoint, "reported an error: " + quote_provider(provider_error.words, keys),
                   hint_for(endpoint, provider_error), provider_error.remedy(),
                   provider_error.delay, provider_error);
}

}  // namespace raider
