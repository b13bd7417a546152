#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace raider {

/// Tones use only the terminal's own palette, so that every theme stays legible.
enum class Tone {
  plain = 0,
  bold = 1,
  dim = 2,
  reverse = 7,
  red = 31,
  green = 32,
  yellow = 33,
  cyan = 36
};

/// What the thing behind a descriptor can show.
struct Terminal {
  /// It understands cursor movement: a terminal, and not a dumb one.
  bool can_redraw = false;
  bool has_color = false;
  std::size_t columns = 100;
  std::size_t rows = 24;

  /// Respects NO_COLOR, ANSI_COLORS_DISABLED and TERM=dumb. Ask again for the current size.
  static Terminal of(int fd, bool allow_color);

  [[nodiscard]] std::string paint(Tone tone, std::string_view text) const;
  /// The columns that we fill. The last stays free: writing there makes some terminals wrap.
  [[nodiscard]] std::size_t room() const { return columns - 1; }
};

}  // namespace raider
