#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raider {

/// Of a raider or bot: a letter, then letters, digits, "-" and "_". Safe as a part of a path.
bool is_name(std::string_view text);

/// The raider of a slot: "bjorn" for "1bjorn" and for "bjorn". Empty for what is no slot.
std::string base_name_of(std::string_view slot);

/// "SLOT-SECONDS", with ".2" and so on for later ones of that second.
struct RunId {
  std::string slot;
  long seconds = 0;
  long count = 1;

  static std::optional<RunId> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

}  // namespace raider
