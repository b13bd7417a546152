#include "telegram/outbox.h"

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_pieces = 20;
constexpr std::size_t max_letters = 100;
constexpr int max_failures = 4;

std::size_t bytes_within(std::string_view text, std::size_t limit) {
  std::size_t units = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if ((byte & 0xC0) != 0x80) units += byte >= 0xF0 ? 2 : 1;
    if (units > limit) return at;
  }
  return text.size();
}

std::size_t place_to_cut(std::string_view fitting) {
  for (const char mark : {'\n', ' '})
    if (const std::size_t at = fitting.rfind(mark);
        at != std::string_view::npos && at >= fitting.size() / 2)
      return at + 1;
  return fitting.size();
}

/// Gives pieces of at most `limit` UTF-16 units, which is how Telegram counts, cut behind a line or
/// a word where one ends in the second half. Blank pieces, which Telegram refuses, are left out.
std::vector<std::string> split_message(std::string_view text, std::size_t limit = 4096) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    std::size_t size = bytes_within(text, limit);
    if (size < text.size()) size = place_to_cut(text.substr(0, size));
    if (!trim(text.substr(0, size)).empty()) pieces.emplace_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return pieces;
}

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
