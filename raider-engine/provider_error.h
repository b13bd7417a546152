#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/http/message.h"
#include "common/json/json.h"

namespace raider {

/// What may help against a failed request.
enum class Remedy {
  none,
  retry,
  /// An overload, which may take minutes to pass.
  outlast,
  /// This suits what is slow to fail, or most often a mistake in the url.
  retry_twice,
  /// The account is spent for hours or for good.
  fall_back,
  /// The model or a filter has declined, which another model may not.
  other_model,
  compact,
};

inline bool is_retry(Remedy remedy) { return remedy == Remedy::retry || remedy == Remedy::outlast; }

/// What a provider says went wrong, wherever its error document puts it.
class ProviderError {
 public:
  /// For an error inside a stream there is no status, and the document has to stand in for it.
  explicit ProviderError(const std::string& body, int http_status = 0);

  /// Whether the words or the codes hold one of these lower-case phrases.
  [[nodiscard]] bool says(std::initializer_list<std::string_view> phrases) const;
  /// Tells as `says` does whether a word occurs, but not as a part of a longer name.
  [[nodiscard]] bool has_word(std::string_view word) const;
  /// The whole numbers that stand alone in the words.
  [[nodiscard]] std::vector<std::int64_t> numbers() const;
  [[nodiscard]] std::optional<std::int64_t> number_after(std::string_view phrase) const;

  [[nodiscard]] bool is_about_money() const;
  /// Whether something in the request is refused, other than its size.
  [[nodiscard]] bool is_about_the_request() const;
  /// Whether the request alone is more than the account may send in a minute.
  [[nodiscard]] bool is_over_rate_limit() const;
  /// The window that an overflow's numbers give away, if they do.
  [[nodiscard]] std::optional<std::int64_t> stated_window() const;
  [[nodiscard]] Remedy remedy() const;

  std::string words;
  int status;
  /// The provider asks us to wait this many seconds.
  std::optional<double> delay;

 private:
  [[nodiscard]] bool is_overflow() const;
  [[nodiscard]] int implied_status(const Json& document, const Json& error) const;

  std::string searched_;
};

/// The seconds that the headers ask us to wait.
std::optional<double> asked_delay(const HttpResponse& response);

}  // namespace raider
