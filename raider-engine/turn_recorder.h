#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model.h"

namespace raider {

/// Turns each reply into the records that tell of it, and enters it in the conversation.
class TurnRecorder {
 public:
  explicit TurnRecorder(Conversation& conversation) : conversation_(conversation) {}

  /// The last record is the `turn.finished`. Calls are numbered on from the last. Throws an Error
  /// for too many calls, and for the second reply in a row whose call is only text.
  std::vector<Json> keep(Reply reply, const Endpoint& endpoint);
  void number_calls_from(std::int64_t number) { next_call_ = number; }

 private:
  std::string find_calls_in_text(Reply& reply, bool may_run) const;
  std::vector<Json> records_of_calls(const Reply& reply, Json turn);

  Conversation& conversation_;
  std::int64_t next_call_ = 1;
};

}  // namespace raider
