#include "telegram/outbox.h"

#include "telegram/split.h"

namespace raider {
namespace {

constexpr std::size_t max_pieces = 20;
constexpr std::size_t max_letters = 100;
constexpr int max_failures = 4;

}  // namespace

void Outbox::send(const Chat& chat, std::string_view text, Receipt receipt) {
  std::vector<std::string> pieces = split_message(text);
  if (pieces.empty()) throw Error("the text is empty");
  if (pieces.size() > max_pieces)
    throw Error("the text would fill {} messages, and {} is the most", pieces.size(), max_pieces);
  if (letters_.size() == max_letters) throw Error("{} messages wait to be sent", max_letters);
  letters_.push_back({chat, std::move(pieces), std::move(receipt)});
  if (letters_.size() == 1) post();
}

void Outbox::post() {
  const Letter& letter = letters_.front();
  Json parameters = letter.chat.to_json();
  // It goes as plain text: Telegram's Markdown would eat the underscores of my_file_name.py.
  parameters.erase("bot").set("text", letter.pieces[letter.sent]);
  api_.call("sendMessage", parameters, [this](const ApiReply& reply) { on_reply(reply); });
}

void Outbox::on_reply(const ApiReply& reply) {
  Letter& letter = letters_.front();
  if (reply.error.empty()) {
    letter.failures = 0;
    return ++letter.sent == letter.pieces.size() ? finish("") : post();
  }
  const bool may_pass = reply.status == 0 || reply.status == 429 || reply.status >= 500;
  if (!may_pass || ++letter.failures == max_failures)
    return finish(
        fmt::format("sent {} of {} parts: {}", letter.sent, letter.pieces.size(), reply.error));
  pause_ = shop_.poller.after(reply.retry_after > 0 ? reply.retry_after : letter.failures,
                              [this] { post(); });
}

void Outbox::finish(const std::string& error) {
  const Letter letter = std::move(letters_.front());
  letters_.pop_front();
  if (!letters_.empty()) post();
  Json fields = letter.chat.to_json();
  if (!error.empty()) shop_.bus.emit("telegram.send_error", fields.set("error", error));
  if (letter.receipt) letter.receipt(error);
}

}  // namespace raider
