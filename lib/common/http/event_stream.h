#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/text/text.h"

namespace raider {

struct ServerEvent {
  /// Empty for an event without a name.
  std::string name;
  std::string data;
  /// The last one that the stream gave.
  std::string id;
};

/// Reads server-sent events from bytes that may be split anywhere.
class EventStream {
 public:
  using Handler = std::function<void(const ServerEvent&)>;

  explicit EventStream(Handler on_event, std::size_t limit = 16 * MiB)
      : on_event_(std::move(on_event)), limit_(limit) {}

  /// An event past the limit is an Error.
  void feed(std::string_view bytes);
  /// For a stream that ended in good order: its last event may lack the blank line.
  void finish() { feed("\n\n\n"); }

  /// For a reconnection: where to go on, and how long the server wants us to wait.
  [[nodiscard]] const std::string& last_id() const { return event_.id; }
  [[nodiscard]] std::optional<std::int64_t> retry_milliseconds() const { return retry_; }

 private:
  void take_line(std::string_view line);

  Handler on_event_;
  std::size_t limit_;
  std::string line_;
  ServerEvent event_;
  std::optional<std::int64_t> retry_;
  bool after_return_ = false;
};

}  // namespace raider
