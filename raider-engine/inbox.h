#pragma once

#include <deque>
#include <optional>
#include <string>

#include "common/json/record_reader.h"

namespace raider {

/// The records of stdin in their order. It reads on during a turn, to see a `cancel` coming.
class Inbox {
 public:
  struct Entry {
    Json record;
    std::size_t line = 0;
    /// Set instead of the record.
    std::string malformed;
  };

  explicit Inbox(Poller& poller);

  /// Waits for it; empty at the end of input. Throws an Error that names a malformed line.
  std::optional<Entry> next();
  [[nodiscard]] bool holds_cancel() const { return cancels_ > 0; }
  /// Waits for a `proceed`, a `cancel` or the end of input. Takes out the messages that came
  /// just before the `proceed`, which belong to the turn in flight.
  std::vector<Json> wait_for_proceed();

 private:
  Poller& poller_;
  std::deque<Entry> waiting_;
  std::size_t cancels_ = 0;
  bool may_proceed_ = false;
  RecordReader reader_;
};

}  // namespace raider
