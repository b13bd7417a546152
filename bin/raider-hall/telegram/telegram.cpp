#include "telegram/telegram.h"

#include <algorithm>

namespace raider {

Telegram::Telegram(const Workshop& shop, Dispatcher& dispatcher,
                   const std::vector<Ledger::Leftover>& leftovers) {
  if (!shop.config.bots.empty()) client_.emplace(shop.poller);
  for (const BotEntry& entry : shop.config.bots)
    bots_.emplace_back(shop, dispatcher, *client_, entry);
  for (const auto& [mission, was_running] : leftovers)
    if (Bot* bot = mission.update != 0 ? find(mission.chat->bot) : nullptr)
      bot->pass(mission.update);
  // Without the error, which may tell more than a chat should know.
  dispatcher.on_chat_failure = [this](const Chat& chat, const std::string& status) {
    if (Bot* bot = find(chat.bot))
      bot->notify(chat,
                  status == "failed" ? "The mission failed." : "The mission was interrupted.");
  };
}

void Telegram::start() {
  for (Bot& bot : bots_) bot.start();
}

void Telegram::stop() {
  for (Bot& bot : bots_) bot.stop();
}

void Telegram::send(const Chat& chat, std::string_view text, Outbox::Receipt receipt) {
  if (chat.bot.empty() || chat.id.empty())
    throw Error("this run did not come from Telegram, so it needs 'bot' and 'chat_id'");
  Bot* bot = find(chat.bot);
  if (bot == nullptr) throw Error("unknown bot '{}'", one_line(chat.bot, 70));
  if (!bot->knows(chat.id))
    throw Error("the chat '{}' is in neither 'allowlist' nor 'allowed_chats' of '{}'",
                one_line(chat.id, 40), chat.bot);
  bot->outbox.send(chat, text, std::move(receipt));
}

bool Telegram::has_sent_all() const {
  return std::ranges::all_of(bots_, [](const Bot& bot) { return bot.outbox.is_empty(); });
}

Bot* Telegram::find(const std::string& name) {
  const auto found =
      std::ranges::find_if(bots_, [&](const Bot& bot) { return bot.entry.name == name; });
  return found == bots_.end() ? nullptr : &*found;
}

}  // namespace raider
