#include "inbox.h"

#include <unistd.h>

#include <algorithm>

#include "common/os/error.h"

namespace raider {

Inbox::Inbox(Poller& poller)
    : poller_(poller),
      reader_(poller, Fd::duplicate(STDIN_FILENO),
              {.on_record =
                   [this](Json record) {
                     if (record["type"] == "cancel") ++cancels_;
                     if (record["type"] == "proceed") may_proceed_ = true;
                     waiting_.push_back({std::move(record), reader_.line_number()});
                   },
               .on_malformed =
                   [this](const std::string& why) { waiting_.push_back({.malformed = why}); }}) {}

std::optional<Inbox::Entry> Inbox::next() {
  poller_.wait_until([this] { return !waiting_.empty() || reader_.ended(); });
  if (waiting_.empty()) return std::nullopt;
  Entry entry = std::move(waiting_.front());
  waiting_.pop_front();
  if (!entry.malformed.empty()) throw Error("{}", entry.malformed);
  if (entry.record["type"] == "cancel") --cancels_;
  if (entry.record["type"] == "proceed") may_proceed_ = false;
  return entry;
}

std::vector<Json> Inbox::wait_for_proceed() {
  poller_.wait_until([this] { return may_proceed_ || holds_cancel() || reader_.ended(); });
  std::vector<Json> messages;
  if (!std::exchange(may_proceed_, false) || holds_cancel()) return messages;
  const auto proceed = std::ranges::find_if(
      waiting_, [](const Entry& entry) { return entry.record["type"] == "proceed"; });
  auto first = proceed;
  while (first != waiting_.begin() && std::prev(first)->record["type"] == "message") --first;
  std::ranges::transform(first, proceed, std::back_inserter(messages), &Entry::record);
  waiting_.erase(first, std::next(proceed));
  return messages;
}

}  // namespace raider
