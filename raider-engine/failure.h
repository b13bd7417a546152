#pragma once

#include <optional>
#include <string>

#include "common/http/message.h"
#include "common/json/json.h"
#include "common/os/error.h"
#include "endpoint.h"

namespace raider {

/// What may help against a failed request.
enum class Remedy {
  none,
  retry,
  /// For what is slow to fail, or most often a mistake in the url.
  retry_twice,
  /// The account is spent for hours or for good.
  fall_back,
  compact,
  forget_reasoning,
  drop_attachments,
};

class Failure : public Error {
 public:
  Failure(const std::string& text, Remedy remedy, std::optional<double> delay = {})
      : Error("{}", text), remedy_(remedy), delay_(delay) {}

  [[nodiscard]] Remedy remedy() const { return remedy_; }
  /// The seconds that the server asks us to wait.
  [[nodiscard]] std::optional<double> delay() const { return delay_; }

 private:
  Remedy remedy_;
  std::optional<double> delay_;
};

/// Of a response that had no whole reply. `start` is the start of its body.
Failure response_failure(const Endpoint& endpoint, const Keys& keys, const HttpResponse& response,
                         const std::string& start);

/// Whether an event of a successful response reports an error.
bool is_error_event(const Json& event);
/// Of such an event, which need not be JSON.
Failure event_failure(const Endpoint& endpoint, const Keys& keys, const std::string& data);

}  // namespace raider
