#include "shortening.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/text/text.h"
#include "tokens.h"

namespace raider {
namespace {

constexpr const char* first_request_heading = "[The request that opened this conversation]\n";
constexpr std::size_t first_request_size = 2000;
constexpr const char* summary_heading =
    "[Earlier turns were replaced by this summary, to fit the context window. Go on from here.]\n";
constexpr const char* dropped_output = "[This output was removed to fit the context window.]";
constexpr std::size_t smallest_share = 400;

/// The largest size to which the longer ones can be cut, so that all add up to `total`.
std::size_t fair_share(std::vector<std::size_t> sizes, std::size_t total) {
  std::ranges::sort(sizes);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::size_t share = total / (sizes.size() - i);
    if (sizes[i] > share) return std::max(share, smallest_share);
    total -= sizes[i];
  }
  return std::string::npos;
}

/// The turn with its results cut to `room` tokens, as far as that can be done.
Message fitted(Message turn, std::int64_t room) {
  if (tokens_in(turn) <= room) return turn;
  std::vector<std::size_t> sizes;
  sizes.reserve(turn.calls.size());
  for (const Call& call : turn.calls) sizes.push_back(call.result.size());
  const std::size_t share = fair_share(sizes, room * bytes_per_token);
  for (Call& call : turn.calls) {
    for (Attachment& attachment : call.attachments)
      attachment = {.media_type = attachment.media_type, .refused = true};
    if (call.result.size() <= share) continue;
    const std::string text = call.result.text();
    call.result = Quoted(cut_middle(text, share * count_characters(text) / call.result.size()));
  }
  return turn;
}

/// A turn that the token limit cut is followed by a note, and is no answer.
std::size_t after_last_answer(const Messages& messages) {
  std::size_t place = messages.size();
  for (; place > 0; --place) {
    const Message& message = messages[place - 1];
    const bool was_cut = place < messages.size() && messages[place].note == "reply";
    if (message.role == Role::assistant && message.calls.empty() && !was_cut) break;
  }
  return place;
}

}  // namespace

Shortening::Shortening(const Messages& messages, Room room)
    : messages_(messages),
      room_(room),
      split_(messages.size()),
      task_(after_last_answer(messages)) {
  while (split_ > task_ && messages[split_ - 1].role == Role::user) --split_;
  std::int64_t left = room.recent;
  if (split_ > task_) {
    // Only huge arguments keep a round from fitting.
    const std::int64_t newest = tokens_in(fitted(messages[split_ - 1], room.newest));
    if (newest > 2 * room.newest) return;
    left -= newest;
    --split_;
  }
  for (; split_ > 0 && messages[split_ - 1].note != "summary"; --split_) {
    left -= tokens_in(messages[split_ - 1]);
    if (left < 0) break;
  }
}

bool Shortening::needs_summary() const {
  const auto is_own = [](const Message& message) { return message.note.empty(); };
  return std::ranges::count_if(older(), is_own) > std::ranges::count_if(requests(), is_own);
}

void Shortening::keep_no_turns() {
  split_ = messages_.size();
  while (split_ > task_ && messages_[split_ - 1].is_request()) --split_;
}

void Shortening::keep_last_request() {
  if (split_ < messages_.size()) task_ = split_ = messages_.size() - 1;
}

std::string Shortening::transcript(std::size_t size) const {
  std::vector<std::string> parts;
  // An earlier summary stands for more than any other part, so it gets more room.
  std::string summary;
  for (const Message& message : older()) {
    if (message.note == "summary")
      summary = cut_middle(message.text.text(), size / 3) + "\n\n";
    else if (!message.text.empty())
      parts.push_back((message.role == Role::user ? "USER: " : "ASSISTANT: ") +
                      message.text.text());
    for (const Call& call : message.calls) {
      parts.push_back(fmt::format("CALL {}: {}", call.given_name, call.arguments));
      parts.push_back((call.failed ? "FAILED: " : "RESULT: ") + call.result.text());
    }
  }
  std::vector<std::size_t> sizes;
  sizes.reserve(parts.size());
  for (const std::string& part : parts) sizes.push_back(part.size());
  size -= std::min(size / 2, summary.size());
  const std::size_t share = fair_share(sizes, size * 9 / 10);
  for (std::string& part : parts)
    if (part.size() > share) part = cut_middle(part, share * count_characters(part) / part.size());
  return summary + cut_middle(join(parts, "\n\n"), size);
}

/// Of the older part: the task and the newest request whatever their size, and those between
/// them as far as there is room.
Messages Shortening::requests() const {
  Messages kept;
  const auto part = older().subspan(std::min(task_, split_));
  const auto task = std::ranges::find_if(part, &Message::is_request);
  std::int64_t left = room_.newest;
  for (auto message = part.end(); message != task;) {
    if (!(--message)->is_request()) continue;
    const std::int64_t tokens = message == task || kept.empty() ? 0 : tokens_in(*message);
    if (tokens > left) continue;
    left -= tokens;
    kept.push_back(*message);
  }
  if (split_ > 0 && messages_[0].note == "first_request") kept.push_back(messages_[0]);
  if (split_ > 0 && task_ > 0 && messages_[0].is_request())
    kept.push_back({.text = Quoted(first_request_heading +
                                   cut_middle(messages_[0].text.text(), first_request_size)),
                    .note = "first_request"});
  std::ranges::reverse(kept);
  return kept;
}

void Shortening::add_recent(Messages& history) const {
  for (const Message& message : std::span(messages_).subspan(split_))
    history.push_back(fitted(message, room_.newest));
}

Messages Shortening::with_summary(const std::string& summary) const {
  Messages history = requests();
  history.push_back({.text = Quoted(summary_heading + summary), .note = "summary"});
  add_recent(history);
  return history;
}

Messages Shortening::without_old_output() const {
  Messages history(older().begin(), older().end());
  const Quoted dropped(dropped_output);
  for (Message& message : history)
    for (Call& call : message.calls) {
      if (call.result.size() <= dropped.size() && call.attachments.empty()) continue;
      call.result = dropped;
      call.attachments.clear();
    }
  add_recent(history);
  return history;
}

}  // namespace raider
