#pragma once

#include <list>

#include "telegram/bot.h"

namespace raider {

/// All bots of a Hall.
class Telegram {
 public:
  /// `leftovers` may hold updates that an earlier Hall had no time to confirm.
  Telegram(const Workshop& shop, Dispatcher& dispatcher,
           const std::vector<Ledger::Leftover>& leftovers);

  void start();
  /// Takes no more messages, but goes on sending.
  void stop();
  /// Throws an Error unless the config names that bot and chat.
  void send(const Chat& chat, std::string_view text, Outbox::Receipt receipt);
  [[nodiscard]] bool has_sent_all() const;

 private:
  Bot* find(const std::string& name);

  std::optional<HttpClient> client_;
  std::list<Bot> bots_;
};

}  // namespace raider
