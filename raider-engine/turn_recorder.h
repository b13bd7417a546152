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

  /// The last record is the `turn.finished`. Calls are numbered on from the last.
  std::vector<Json> keep(Reply reply, const Author& author);
  void number_calls_from(std::int64_t number) { next_call_ = number; }
  /// The next reply does not continue one that the token limit cut.
  void start_afresh() { cut_text_.clear(); }

 private:
  void keep_cut(const Reply& reply);
  void keep_calls(Reply& reply, Json turn, std::vector<Json>& records);
  void keep_answer(const Reply& reply, const Json& turn, std::vector<Json>& records);
  void say(const std::string& text);
  void tell(const char* note);

  Conversation& conversation_;
  std::int64_t next_call_ = 1;
  /// The start of an answer that takes more than one reply.
  std::string cut_text_;
};

}  // namespace raider
