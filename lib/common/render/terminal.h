#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace raider {

enum class Tone { bold = 1, dim = 2, red = 31, green = 32, yellow = 33 };

/// What the thing behind a descriptor can show.
struct Terminal {
  /// It understands cursor movement: a terminal, and not a dumb one.
  bool can_redraw = false;
  bool has_color = false;
  std::size_t columns = 100;

  /// Respects NO_COLOR, ANSI_COLORS_DISABLED and TERM=dumb. Ask again for the current width.
  static Terminal of(int fd, bool allow_color);

  [[nodiscard]] std::string paint(Tone tone, std::string_view text) const;
};

/// Never less than a terminal needs: characters from U+1100 on, where the wide ones start,
/// count as two.
std::size_t columns_of(std::string_view text);

/// `one_line`, cut to fit `columns`.
std::string fit_line(std::string_view bytes, std::size_t columns);

}  // namespace raider
