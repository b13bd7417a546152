#include "attention.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view save_title = "\x1b[22;2t";
constexpr std::string_view restore_title = "\x1b[23;2t";

}  // namespace

Attention::~Attention() {
  if (!has_set_title_) return;
  // A terminal that is gone needs no restoring, so failure is ignored.
  [[maybe_unused]] const auto written =
      ::write(STDOUT_FILENO, restore_title.data(), restore_title.size());
}

void Attention::show(std::string_view state, std::string_view root) {
  if (!screen_.terminal().can_redraw) return;
  if (!std::exchange(has_set_title_, true)) screen_.send_code(save_title);
  screen_.send_code(fmt::format("\x1b]2;raider{}{} - {}\x1b\\", state.empty() ? "" : ": ", state,
                                one_line(name_of(root), 60)));
}

void Attention::call(std::string_view state, std::string_view root) {
  show(state, root);
  if (::isatty(STDOUT_FILENO) != 0) screen_.send_code("\a");
}

}  // namespace raider
