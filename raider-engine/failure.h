#pragma once

#include <optional>
#include <string>

#include "common/http/message.h"
#include "common/json/json.h"
#include "common/os/error.h"
#include "endpoint.h"
#include "provider_error.h"

namespace raider {

class Failure : public Error {
 public:
  Failure(const std::string& text, Remedy remedy, std::optional<double> delay = {},
          std::optional<ProviderError> cause = {})
      : Error("{}", text), remedy_(remedy), delay_(delay), cause_(std::move(cause)) {}

  [[nodiscard]] Remedy remedy() const { return remedy_; }
  /// The seconds that the server asks us to wait.
  [[nodiscard]] std::optional<double> delay() const { return delay_; }
  /// What the provider said, if it said anything.
  [[nodiscard]] const std::optional<ProviderError>& cause() const { return cause_; }

 private:
  Remedy remedy_;
  std::optional<double> delay_;
  std::optional<ProviderError> cause_;
};

/// Explains a response that had no whole reply. `start` is the start of its body.
Failure response_failure(const Endpoint& endpoint, const Keys& keys, const HttpResponse& response,
                         const std::string& start);

/// Whether an event of a successful response reports an error.
bool is_error_event(const Json& event);
/// Explains an event that reports an error, which need not be JSON.
Failure event_failure(const Endpoint& endpoint, const Keys& keys, const std::string& data);

}  // namespace raider
