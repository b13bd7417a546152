#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "conversation.h"
#include "model_list.h"
#include "provider_error.h"

namespace raider {

struct RequestedCall {
  std::string id;
  std::string name;
  /// The arguments are as the model wrote them, JSON or not.
  std::string arguments;
  /// Opaque, as in Call.
  Json extra;
  Json before;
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
  /// Why the provider gave no answer, though it may charge for one; else empty.
  std::string refusal;
  Remedy remedy = Remedy::none;

  void stop(std::string why, Remedy what_helps) {
    refusal = std::move(why);
    remedy = what_helps;
  }
};

using TextHandler = std::function<void(const std::string&)>;

/// Thrown when a `cancel` has come.
struct Cancelled {};

/// Who waits for a reply.
struct Listener {
  TextHandler on_text = [](const std::string&) {};
  TextHandler on_reasoning = [](const std::string&) {};
  /// Asked whenever the Poller has woken.
  std::function<bool()> is_cancelled;

  void check() const {
    if (is_cancelled()) throw Cancelled();
  }
};

class Model {
 public:
  virtual ~Model() = default;

  /// One attempt at the next turn. It changes nothing, so it may be repeated. Throws an Error,
  /// which is a Failure where there may be a remedy.
  virtual Reply reply(const Endpoint& endpoint, const Conversation& conversation,
                      const Listener& listener) = 0;
  virtual std::vector<ListedModel> list(const Endpoint& endpoint, const Listener& listener) = 0;
};

}  // namespace raider
