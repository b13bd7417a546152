#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "failure.h"

namespace raider {

/// What a provider says went wrong, wherever its error document puts it.
class ProviderError {
 public:
  /// For an error inside a stream there is no status, and the document has to stand in for it.
  explicit ProviderError(const std::string& body, int http_status = 0);

  /// Whether the words or the codes hold one of these lower-case phrases.
  [[nodiscard]] bool says(std::initializer_list<std::string_view> phrases) const;
  [[nodiscard]] bool is_about_money() const;
  [[nodiscard]] Remedy remedy() const;

  std::string words;
  int status;
  /// Seconds.
  std::optional<double> delay;

 private:
  [[nodiscard]] bool is_overflow() const;
  [[nodiscard]] int implied_status(const Json& document, const Json& error) const;

  std::string searched_;
};

/// The seconds that the headers ask us to wait.
std::optional<double> asked_delay(const HttpResponse& response);

}  // namespace raider
