#include "common/render/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>

#include <algorithm>

#include "common/environment.h"
#include "common/text.h"

namespace raider {

Terminal Terminal::of(int fd, bool allow_color) {
  Terminal terminal;
  winsize size{};
  if (::ioctl(fd, TIOCGWINSZ, &size) != 0) return terminal;
  terminal.columns = size.ws_col != 0 ? size.ws_col : 80;
  terminal.can_redraw = get_env("TERM").value_or("dumb") != "dumb";
  terminal.has_color = terminal.can_redraw && allow_color && !get_env("NO_COLOR") &&
                       !get_env("ANSI_COLORS_DISABLED");
  return terminal;
}

std::string Terminal::paint(Tone tone, std::string_view text) const {
  if (!has_color || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(tone), text);
}

std::size_t columns_of(std::string_view text) {
  const auto starts_wide = [](char byte) { return static_cast<unsigned char>(byte) >= 0xE1; };
  return count_characters(text) +
         static_cast<std::size_t>(std::ranges::count_if(text, starts_wide));
}

std::string fit_line(std::string_view bytes, std::size_t columns) {
  if (columns < 4) return "";
  std::size_t count = columns;
  std::string line = one_line(bytes, count);
  while (columns_of(line) > columns) {
    count = count_characters(line) - ((columns_of(line) - columns + 1) / 2);
    line = one_line(line, count);
  }
  return line;
}

}  // namespace raider
