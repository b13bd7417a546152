#include "telegram/bot.h"

#include "state_file.h"

namespace raider {
namespace {

constexpr int poll_seconds = 30;
constexpr double pause_after_failure = 5;

/// Empty for a message that may come in.
std::string_view objection_to(const BotEntry& bot, const Json& message, const std::string& chat) {
  if (!message["from"]["id"].is_integer()) return "no_sender";
  const std::string sender = message["from"]["id"].dump();
  if (!is_among(sender, bot.users)) return "sender_not_allowed";
  return chat == sender || is_among(chat, bot.chats) ? "" : "chat_not_allowed";
}

bool asks_for_new_session(std::string_view text) {
  text = trim(text);
  return text == "/new" ||
         (text.starts_with("/new@") && text.find_first_of(" \n") == std::string_view::npos);
}

}  // namespace

Bot::Bot(const Workshop& shop, Dispatcher& dispatcher, HttpClient& client, const BotEntry& entry)
    : entry(entry),
      outbox(shop, client, entry),
      shop_(shop),
      dispatcher_(dispatcher),
      api_(client, shop.config.telegram_url, entry.token.value),
      state_path_(shop.layout.state() + "/telegram-" + entry.name + ".json"),
      offset_(read_state(state_path_)["offset"].integer()) {}

void Bot::start() {
  if (entry.users.empty())
    report("telegram.config_warning", "warning", "the allowlist is empty, so nobody is admitted");
  if (entry.routing.empty())
    report("telegram.config_warning", "warning", "there is no routing, so nothing runs");
  poll();
}

void Bot::stop() {
  api_.abort();
  pause_.reset();
}

void Bot::pass(std::int64_t update) {
  if (update >= offset_) set_offset(update + 1);
}

void Bot::notify(const Chat& chat, std::string_view text) {
  try {
    outbox.send(chat, text, nullptr);
  } catch (const Error& error) {
    report("telegram.send_error", "error", error.what());
  }
}

bool Bot::knows(const std::string& chat) const {
  return is_among(chat, entry.users) || is_among(chat, entry.chats);
}

void Bot::poll() {
  api_.call("getUpdates",
            Json::object({{"offset", offset_},
                          {"timeout", poll_seconds},
                          {"allowed_updates", Json::array({"message"})}}),
            [this](const ApiReply& reply) { on_updates(reply); });
}

void Bot::on_updates(const ApiReply& reply) {
  double pause = 0;
  try {
    if (!reply.error.empty()) throw Error("{}", reply.error);
    for (const Json& update : reply.result.items()) {
      const std::int64_t id = update["update_id"].integer();
      if (id < offset_) continue;
      take(update);
      set_offset(id + 1);
    }
    if (reply.result.empty()) {
      // All is confirmed. After a quiet week Telegram starts its ids anew, maybe lower.
      if (offset_ != 0) set_offset(0);
      pause = 0.1;
    }
  } catch (const Error& error) {
    report("telegram.poll_error", "error", error.what());
    pause = std::max(pause_after_failure, reply.retry_after);
  }
  pause_ = shop_.poller.after(pause, [this] { poll(); });
}

// An edit is no `message`, so it never runs a mission again.
void Bot::take(const Json& update) {
  const Json message = update["message"];
  if (message.is_null()) return;
  const Chat chat{entry.name, message["chat"]["id"].dump(),
                  message["is_topic_message"].flag() ? message["message_thread_id"].integer() : 0};
  Json fields = chat.to_json();
  fields.set("update_id", update["update_id"]);
  if (const std::string_view reason = objection_to(entry, message, chat.id); !reason.empty())
    return shop_.bus.emit("telegram.rejected",
                          fields.set("from_id", message["from"]["id"]).set("reason", reason));
  const std::string text = message["text"].text();
  if (trim(text).empty()) return;
  for (const char* key : {"first_name", "username"}) fields.set_if_any(key, message["from"][key]);
  shop_.bus.emit("telegram.in", fields.set("text", text));
  act_on(chat, text, update["update_id"].integer());
}

void Bot::act_on(const Chat& chat, const std::string& text, std::int64_t update) {
  auto route = entry.routing.find(chat.id);
  if (route == entry.routing.end()) route = entry.routing.find("*");
  if (route == entry.routing.end()) return;
  if (asks_for_new_session(text)) {
    dispatcher_.reset_in_turn(chat.binding());
    return notify(chat, "The next message starts a new session.");
  }
  const Json reply = dispatcher_.submit({.slot = route->second,
                                         .text = text,
                                         .binding = chat.binding(),
                                         .chat = chat,
                                         .update = update});
  if (reply.has("error") && reply["reason"] != "start")  // that one is told as a failed run
    notify(chat, "The Hall cannot take this mission now.");
}

void Bot::set_offset(std::int64_t offset) {
  offset_ = offset;
  write_state(state_path_, Json::object({{"offset", offset}}));
}

void Bot::report(std::string_view type, const char* key, const std::string& text) {
  shop_.bus.emit(type, Json::object({{"bot", entry.name}, {key, text}}));
}

}  // namespace raider
