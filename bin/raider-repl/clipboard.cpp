#include "clipboard.h"

#include <fcntl.h>
#include <poll.h>

#include <vector>

#include "common/digest/digest.h"
#include "common/os/child.h"
#include "common/os/environment.h"
#include "common/os/error.h"

namespace raider {
namespace {

struct Copier {
  /// It is tried where this variable is set.
  const char* variable;
  std::vector<std::string> argv;
};

/// Its output goes nowhere, since some leave a process behind that would hold a pipe open.
bool copies(const Copier& copier, const std::string& text) {
  constexpr int patience_ms = 2000;
  if (!get_env(copier.variable)) return false;
  const Fd input = Fd::in_memory(text);
  const Fd nothing = Fd::open("/dev/null", O_WRONLY);
  try {
    Child child =
        Child::spawn({.argv = copier.argv,
                      .descriptors = {{0, input.get()}, {1, nothing.get()}, {2, nothing.get()}},
                      .group = Group::session});
    return is_ready(child.exit_fd(), POLLIN, patience_ms) && child.wait().ok();
  } catch (const SysError&) {
    return false;  // It is not installed.
  }
}

}  // namespace

std::string copy_to_clipboard(const std::string& text, Screen& screen) {
  // GNOME's terminals ignore the escape sequence, and so does tmux as it is usually set up.
  for (const Copier& copier : {Copier{"WAYLAND_DISPLAY", {"wl-copy"}},
                               Copier{"DISPLAY", {"xclip", "-selection", "clipboard"}},
                               Copier{"TMUX", {"tmux", "load-buffer", "-w", "-"}}})
    if (copies(copier, text)) return "copied with " + copier.argv[0];
  if (!screen.terminal().can_redraw)
    throw Error("cannot reach a clipboard\nhint: install wl-copy or xclip, or use /export");
  screen.send_code("\x1b]52;c;" + to_base64(text) + "\x1b\\");
  return "sent to the terminal's clipboard; if that stays empty, install wl-copy or xclip";
}

}  // namespace raider
