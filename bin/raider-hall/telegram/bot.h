#pragma once

#include "runs/dispatcher.h"
#include "telegram/outbox.h"

namespace raider {

/// Polls for one bot's messages, and makes missions of those that it admits.
class Bot {
 public:
  Bot(const Workshop& shop, Dispatcher& dispatcher, HttpClient& client, const BotEntry& entry);

  void start();
  void stop();
  /// Makes sure that this update, which is a mission already, does not become another.
  void pass(std::int64_t update);
  /// A word of the Hall's own, for which nobody waits.
  void notify(const Chat& chat, std::string_view text);
  [[nodiscard]] bool knows(const std::string& chat) const;

  const BotEntry& entry;
  Outbox outbox;

 private:
  void poll();
  void on_updates(const ApiReply& reply);
  void take(const Json& update);
  void act_on(const Chat& chat, const std::string& text, std::int64_t update);
  void set_offset(std::int64_t offset);
  void report(std::string_view type, const char* key, const std::string& text);

  const Workshop& shop_;
  Dispatcher& dispatcher_;
  BotApi api_;
  const std::string state_path_;
  /// The first update that we have not seen; 0 if Telegram knows.
  std::int64_t offset_;
  Poller::Watch pause_;
};

}  // namespace raider
