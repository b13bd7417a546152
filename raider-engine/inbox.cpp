#include "inbox.h"

#include <unistd.h>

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

void Inbox::wait_for_proceed() {
  poller_.wait_until([this] { return may_proceed_ || holds_cancel() || reader_.ended(); });
  may_proceed_ = false;
}

}  // namespace raider
