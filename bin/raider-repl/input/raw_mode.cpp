#include "input/raw_mode.h"

#include <unistd.h>

#include <string_view>

#include "common/os/error.h"

namespace raider {
namespace {

/// A terminal that is gone needs no restoring, so failure is ignored.
void switch_to(const termios& modes, std::string_view code) {
  ::tcsetattr(STDIN_FILENO, TCSADRAIN, &modes);
  [[maybe_unused]] const auto written = ::write(STDOUT_FILENO, code.data(), code.size());
}

}  // namespace

RawMode::RawMode() {
  if (::tcgetattr(STDIN_FILENO, &found_) != 0) throw SysError("cannot use the terminal");
  termios raw = found_;
  raw.c_iflag &= ~tcflag_t{ICRNL | INLCR | ISTRIP};
  raw.c_lflag &= ~tcflag_t{ICANON | ECHO | IEXTEN};
  raw.c_lflag |= NOFLSH;  // a Ctrl-Z must not drop half of a frame
  raw.c_oflag |= OPOST | ONLCR;
  raw.c_cc[VINTR] = _POSIX_VDISABLE;
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  switch_to(raw, "\x1b[?2004h");
}

RawMode::~RawMode() { switch_to(found_, "\x1b[?2004l"); }

}  // namespace raider
