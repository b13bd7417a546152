#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "conversation.h"

namespace raider {

struct Usage {
  /// With the cached ones.
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  std::optional<std::int64_t> cache_read_tokens;
  std::optional<std::int64_t> cache_write_tokens;
};

struct RequestedCall {
  std::string id;
  std::string name;
  /// As the model wrote them, JSON or not.
  std::string arguments;
};

/// A model's whole turn, in no provider's terms.
struct Reply {
  std::string text;
  std::vector<RequestedCall> calls;
  /// Opaque; null if nothing has to go back.
  Json reasoning;
  std::optional<Usage> usage;
  /// The token limit ended it.
  bool cut = false;
};

using TextHandler = std::function<void(const std::string&)>;

/// Who waits for a reply.
struct Listener {
  TextHandler on_text;
  /// Asked whenever the Poller has woken.
  std::function<bool()> is_cancelled;
};

class Model {
 public:
  virtual ~Model() = default;

  /// One attempt at the next turn. It changes nothing, so it may be repeated. Empty if it was
  /// cancelled; a failure is an Error.
  virtual std::optional<Reply> reply(const Conversation& conversation,
                                     const Listener& listener) = 0;
};

}  // namespace raider
