#include "common/render/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>

#include "common/os/environment.h"

namespace raider {

Terminal Terminal::of(int fd, bool allow_color) {
  Terminal terminal;
  winsize size{};
  if (::ioctl(fd, TIOCGWINSZ, &size) != 0) return terminal;
  terminal.columns = size.ws_col != 0 ? size.ws_col : 80;
  if (size.ws_row != 0) terminal.rows = size.ws_row;
  terminal.can_redraw = get_env("TERM").value_or("dumb") != "dumb";
  terminal.has_color = terminal.can_redraw && allow_color && !get_env("NO_COLOR") &&
                       !get_env("ANSI_COLORS_DISABLED");
  return terminal;
}

std::string Terminal::paint(Tone tone, std::string_view text) const {
  if (!has_color || text.empty() || tone == Tone::plain) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(tone), text);
}

}  // namespace raider
