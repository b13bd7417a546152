#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "message.h"

namespace raider {

/// A history in two parts: the older one gives way to a summary, and the recent one stays.
class Shortening {
 public:
  /// The sizes of a Room are in tokens.
  struct Room {
    /// The recent part may take this much.
    std::int64_t recent = 0;
    /// For the newest round of calls, whose results the model has not seen yet, and as much
    /// again for what the user has added to the task.
    std::int64_t newest = 0;
  };

  /// `messages` must outlive this.
  Shortening(const Messages& messages, Room room);

  /// Whether the older part holds anything that would not stay anyway.
  [[nodiscard]] bool needs_summary() const;
  /// Gives up the recent part too, but for what the user has just said.
  void keep_no_turns();
  /// The last resort, against a message that can never fit: only the newest one counts as the task.
  void keep_last_request();
  /// The older part as a text of at most `size` characters.
  [[nodiscard]] std::string transcript(std::size_t size) const;

  /// The task in the user's own words, the summary, and the recent part.
  [[nodiscard]] Messages with_summary(const std::string& summary) const;
  /// Every message, but without the tools' output in the older part.
  [[nodiscard]] Messages without_old_output() const;

 private:
  [[nodiscard]] std::span<const Message> older() const { return {messages_.data(), split_}; }
  [[nodiscard]] Messages requests() const;
  void add_recent(Messages& history) const;

  const Messages& messages_;
  Room room_;
  /// Where the recent part starts, and what follows the model's last answer.
  std::size_t split_;
  std::size_t task_;
};

}  // namespace raider
