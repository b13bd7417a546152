#pragma once

#include <deque>

#include "runs/run.h"
#include "telegram/api.h"

namespace raider {

/// Sends a bot's messages in their order, as fast as Telegram lets it.
class Outbox {
 public:
  /// Gets why the message did not arrive whole, or "".
  using Receipt = std::function<void(const std::string& error)>;

  Outbox(const Workshop& shop, HttpClient& client, const BotEntry& bot)
      : shop_(shop), api_(client, shop.config.telegram_url, bot.token.value) {}

  /// Throws an Error for a text that is empty or too long, or if too many wait.
  void send(const Chat& chat, std::string_view text, Receipt receipt);
  [[nodiscard]] bool is_empty() const { return letters_.empty(); }

 private:
  struct Letter {
    Chat chat;
    std::vector<std::string> pieces;
    Receipt receipt;
    std::size_t sent = 0;
    /// This counts the tries of the piece in flight.
    int failures = 0;
  };

  void post();
  void on_reply(const ApiReply& reply);
  void finish(const std::string& error);

  const Workshop& shop_;
  BotApi api_;
  std::deque<Letter> letters_;
  Poller::Watch pause_;
};

}  // namespace raider
