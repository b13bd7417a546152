#include "provider_error.h"

#include <algorithm>
#include <cctype>
#include <ctime>
#include <set>

#include "common/os/clock.h"

namespace raider {
namespace {

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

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
  for (const Json& code :
       {error["code"], error["type"], error["param"], document["code"], document["type"]})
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

bool ProviderError::has_word(std::string_view word) const {
  for (std::size_t at = 0; (at = searched_.find(word, at)) != std::string::npos; ++at)
    if ((at == 0 || !is_in_name(searched_[at - 1])) && !is_in_name(searched_[at + word.size()]))
      return true;
  return false;
}

std::vector<std::int64_t> ProviderError::numbers() const {
  std::string text = replace_all(words, ",", "");
  std::ranges::replace_if(text, [](char c) { return !is_in_name(c) && c != '-'; }, ' ');
  std::vector<std::int64_t> all;
  for (const std::string& word : split(text, ' '))
    if (const auto number = parse_integer(word)) all.push_back(*number);
  return all;
}

std::optional<std::int64_t> ProviderError::number_after(std::string_view phrase) const {
  const std::size_t at = searched_.find(phrase);
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view(searched_).substr(at + phrase.size());
  return parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
}

/// The largest number is what was asked for. The next one that is no part of that sum is what is
/// allowed.
std::optional<std::int64_t> ProviderError::stated_window() const {
  constexpr std::int64_t smallest_window = 2048;
  const std::vector<std::int64_t> all = numbers();
  const std::set<std::int64_t, std::greater<>> sorted(all.begin(), all.end());
  for (const std::int64_t number : sorted) {
    if (number < smallest_window) break;
    const std::int64_t rest = *sorted.begin() - number;
    if (rest > 0 && (rest == number || !sorted.contains(rest))) return number;
  }
  return std::nullopt;
}

bool ProviderError::is_over_rate_limit() const {
  return says({"too large"}) && says({"per min", "tpm"});
}

/// It takes a word for what is measured, and either a word for excess or two large numbers.
bool ProviderError::is_overflow() const {
  if (status == 413 || is_over_rate_limit()) return true;
  if (status == 429 || status == 401 || status == 403 ||
      says({"rate limit", "rate_limit", "throttl", "quota", "deadline", "timed out", "pixel",
            "image exceeds", "schema", "_id'"}))
    return false;
  const bool names_window = says({"context", "n_ctx", "max_model_len", "max_seq_len"});
  const bool names_prompt =
      has_word("prompt") || says({"input is", "input length", "input token", "input (", "`inputs`",
                                  "length of the messages", "request_too_large"});
  const bool names_tokens =
      says({" token"}) && !says({"max_tokens", "max_completion_tokens", "output_tokens",
                                 "output tokens", "maxoutputtokens"});
  const bool is_excess =
      says({"exceed", "too long", "too large", "too_large", "too many", "longer than",
            "larger than", "greater than", "not fit", "overflow", "reduce the", "maximum context",
            "maximum prompt", "range of input"});
  return (names_window || names_prompt || names_tokens) &&
         (is_excess || (stated_window() && says({"token", "length"})));
}

bool ProviderError::is_about_the_request() const {
  const bool is_refusal = status == 400 || status == 404 || status == 415 || status == 422;
  return (is_refusal && remedy() == Remedy::none) || says({"image input"});
}

Remedy ProviderError::remedy() const {
  if (is_about_money()) return Remedy::fall_back;
  if (is_overflow()) return Remedy::compact;
  if (says({"tool_use_failed", "output_parse_failed"})) return Remedy::retry;
  if (status == 429 || status == 503 || status == 529 ||
      (status >= 500 && says({"overloaded", "capacity"})))
    return Remedy::outlast;
  return status == 408 || status == 409 || status >= 500 ? Remedy::retry : Remedy::none;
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
