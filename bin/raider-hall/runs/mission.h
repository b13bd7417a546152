#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"

namespace raider {

/// A Telegram chat, or a topic in one.
struct Chat {
  std::string bot;
  std::string id;
  std::int64_t thread = 0;

  bool operator==(const Chat&) const = default;
  static Chat from_json(const Json& fields);
  [[nodiscard]] Json to_json() const;
  [[nodiscard]] std::string binding() const;
};

/// What an ACP session adds to its missions. None of it outlasts the Hall.
struct Attendance {
  /// This is the `prompt` command of raider-rpc(7) that starts the run.
  Json prompt;
  std::string session;
  std::vector<std::string> folder_rules;
  /// Gets the run's events, and last its `raider.done`.
  std::function<void(const Json&)> on_event;
};

struct Mission {
  std::string slot;
  std::string text;
  /// Empty for a session of its own.
  std::string binding;
  /// The only chat that it, and whatever it spawns, may write to.
  std::optional<Chat> chat;
  /// The Telegram update that it came from.
  std::int64_t update = 0;
  /// How many runs led to it.
  std::size_t depth = 0;
  /// Its binding is reset after it.
  bool ends_session = false;
  std::optional<Attendance> attendance;

  /// These two are given on acceptance.
  std::string id;
  std::int64_t number = 0;

  [[nodiscard]] bool is_singleton() const;
  /// The fields that its events and replies share.
  [[nodiscard]] Json summary() const;
};

}  // namespace raider
