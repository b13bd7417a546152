#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/json.h"
#include "console.h"

namespace raider {

/// The `menu` of a reply: a list to pick from or, without choices, a text to enter.
struct Menu {
  std::string title;
  std::vector<Choice> choices;
  std::size_t selected = 0;
  /// A text that fits no choice is an answer too.
  bool is_open = false;
  bool is_secret = false;

  static Menu from(const Json& json);

  /// The choices that have every word of `filter` in their label or detail, in any letter case.
  /// One whose label is just `filter` comes first.
  [[nodiscard]] std::vector<Choice> matching(std::string_view filter) const;
};

/// Lets the person choose, and gives the value. Empty after Esc, Ctrl-C or Ctrl-D.
std::optional<std::string> pick(const Menu& menu, Console& console);

}  // namespace raider
