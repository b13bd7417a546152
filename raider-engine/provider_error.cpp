#include "provider_error.h"

#include <algorithm>
#include <ctime>

#include "common/os/clock.h"

namespace raider {
namespace {

std::string words_of(const Json& document, const Json& error) {
  for (const Json& words : {error["message"], error, document["message"], document["detail"],
                            document["base_resp"]["status_msg"]}) {
    if (words.is_null()) continue;
    const Json raw = error["metadata"]["raw"];
    return (words.is_string() ? words.text() : words.dump()) +
           (raw.is_string() ? ": " + raw.text() : "");
  }
  return "";
}

}  // namespace

ProviderError::ProviderError(const std::string& body, int http_status) : status(http_status) {
  Json document = Json::try_parse(body).value_or(Json());
  if (document.is_array()) document = document.item(0);
  if (document.has("response")) document = document["response"];
  const Json error = document["error"];
  words = words_of(document, error);
  if (words.empty()) words = trim(body);
  searched_ = words;
  for (const Json& code : {error["code"], error["type"], document["code"], document["type"]})
    searched_ += " " + code.text();
  for (const Json& detail : error["details"].items()) {
    searched_ += " " + detail["reason"].text();
    for (const Json& violation : detail["violations"].items())
      searched_ +=
          " quota:" + std::string(contains(violation["quotaId"].text(), "PerDay") ? "day" : "");
    const std::string wait = detail["retryDelay"].text();
    if (wait.ends_with('s')) delay = parse_number(wait.substr(0, wait.size() - 1));
  }
  searched_ = lower_case(searched_);
  if (status == 0) status = implied_status(document, error);
}

int ProviderError::implied_status(const Json& document, const Json& error) const {
  for (const Json& code : {error["status_code"], error["code"], document["status_code"]}) {
    const auto number = code.is_number() ? code.integer() : parse_integer(code.text());
    if (number >= 400 && number < 600) return static_cast<int>(*number);
  }
  if (says({"rate limit", "rate_limit"})) return 429;
  if (says({"authentication_error", "api key", "api_key"})) return 401;
  const bool is_verdict = document.has("base_resp") || document.has("success");
  return is_verdict || says({"invalid", "permission_error", "not_found"}) ? 400 : 500;
}

bool ProviderError::says(std::initializer_list<std::string_view> phrases) const {
  return std::ranges::any_of(phrases, [this](auto phrase) { return contains(searched_, phrase); });
}

bool ProviderError::is_about_money() const {
  return status == 402 ||
         says({"insufficient_quota", "credit balance", "insufficient balance", "quota:day"});
}

bool ProviderError::is_overflow() const {
  if (status == 429 || status == 401) return false;
  return status == 413 || (status == 400 && words.empty()) ||
         says({"prompt is too long", "context_length_exceeded", "maximum context length",
               "reduce the length of the messages", "context window exceeds limit",
               "exceeds the context window", "exceeds the context length", "exceed context limit",
               "exceeds the available context size", "maximum prompt length", "prompt too long"}) ||
         (says({"input token count"}) && says({"exceeds"}));
}

Remedy ProviderError::remedy() const {
  if (is_about_money()) return Remedy::fall_back;
  if (is_overflow()) return Remedy::compact;
  if (says({"tool_use_failed", "output_parse_failed"})) return Remedy::retry;
  const bool is_refusal = status == 400 || status == 404 || status == 415 || status == 422;
  if (is_refusal &&
      says({"signature", "bound to a different conversation", "blocks cannot be modified",
            "`thinking`", "encrypted content", "invalid_encrypted_content", "'rs_"}))
    return Remedy::forget_reasoning;
  if ((is_refusal &&
       says({"image", "pdf", "multimodal", "content must be a string", "content[].type"})) ||
      says({"image input"}))
    return Remedy::drop_attachments;
  return status == 408 || status == 409 || status == 429 || status >= 500 ? Remedy::retry
                                                                          : Remedy::none;
}

std::optional<double> asked_delay(const HttpResponse& response) {
  if (const auto milliseconds = parse_number(response.header("retry-after-ms")); milliseconds >= 0)
    return *milliseconds / 1000;
  const std::string after = response.header("retry-after");
  if (const auto seconds = parse_number(after); seconds >= 0) return seconds;
  std::tm date{};
  if (::strptime(after.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date) == nullptr) return std::nullopt;
  return std::max(0.0, ::timegm(&date) - epoch_seconds());
}

}  // namespace raider
