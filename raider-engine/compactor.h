#pragma once

#include "caller.h"
#include "shortening.h"

namespace raider {

/// Nothing that we can do makes the conversation fit.
class ContextOverflow : public Error {
 public:
  using Error::Error;
};

/// Keeps a conversation inside the model's window.
class Compactor {
 public:
  Compactor(Conversation& conversation, Caller& caller, Outbox& outbox)
      : conversation_(conversation), caller_(caller), outbox_(outbox) {}

  /// The next turn, with the history compacted before it or when the provider says so.
  /// `on_due` runs before the first compaction, and `on_done` after each.
  Reply reply(const Listener& listener, const std::function<void()>& on_due,
              const std::function<void()>& on_done);
  /// On request. If it throws, the history is as it was.
  void compact_now(const std::string& focus);

  /// The provider's count for the conversation as it is now.
  void note_usage(const Usage& usage);
  /// The history is another one.
  void reset();
  /// The last count, and an estimate for what has come since.
  [[nodiscard]] std::int64_t used_tokens() const;

 private:
  bool is_due();
  bool is_cut_by_window(const Reply& reply);
  /// `overflows` counts the provider's refusals in this turn; each asks for a shorter history.
  Shortening plan(int overflows);
  bool compact(const Shortening& shortening, const char* trigger, int overflows);
  std::string summarise(const Shortening& shortening, const std::string& focus, int overflows);
  void replace(Messages history, const char* trigger, const char* method);

  Conversation& conversation_;
  Caller& caller_;
  Outbox& outbox_;
  /// By how much the provider's last count exceeded our estimate.
  std::optional<std::int64_t> correction_;
  /// The size that the last compaction left. Another one has to wait for some growth.
  std::int64_t left_by_last_ = 0;
  bool awaits_count_ = false;
};

}  // namespace raider
