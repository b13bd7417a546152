#pragma once

#include <memory>
#include <string>

#include "body.h"
#include "common/http/message.h"
#include "model.h"

namespace raider {

struct Endpoint;

/// Builds a Reply from the events of one response.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual void take(const Json& event) = 0;
  /// Whether the end marker has come. Without it, what has come is no answer.
  [[nodiscard]] virtual bool is_complete() const = 0;
  /// Once it is complete. Throws an Error if the model declined to answer.
  virtual Reply finish() = 0;
};

/// The wire format that several engines may share.
struct Dialect {
  /// Of a completion, below the endpoint's URL.
  std::string (*path)(const Endpoint&);
  HttpHeaders (*headers)(const Endpoint&);
  /// The messages go last, so that a request only ever extends the one before it.
  void (*write)(Body&, const Endpoint&, const Conversation&);
  std::unique_ptr<Decoder> (*decoder)(TextHandler on_text);
};

extern const Dialect anthropic_dialect;
extern const Dialect chat_dialect;

/// A count that a provider may leave out.
inline std::optional<std::int64_t> reported(const Json& count) {
  return count.is_number() ? std::optional(count.integer()) : std::nullopt;
}

}  // namespace raider
