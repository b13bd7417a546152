#include "screen.h"

#include <unistd.h>

#include <utility>

#include "common/os/fd.h"
#include "common/raider/program.h"
#include "common/render/layout.h"
#include "common/text/text.h"

namespace raider {

Terminal Screen::terminal() const { return Terminal::of(STDOUT_FILENO, allow_color_); }

void Screen::print(Block block, std::string_view text) {
  if (text.empty()) return;
  begin(block);
  printed_ += text;
  is_in_line_ = !text.ends_with('\n');
}

void Screen::complain(std::string_view text, Tone tone) {
  begin(last_ == Block::banner || last_ == Block::none ? last_ : Block::trace);
  if (std::exchange(is_in_line_, false)) printed_ += '\n';
  refresh();
  const Terminal errors = Terminal::of(STDERR_FILENO, allow_color_);
  print_aside(paragraph(trim(text), errors, tone));
}

void Screen::refresh(Frame frame) {
  const Terminal now = terminal();
  std::string bytes = printed_.empty() ? "" : live_.erase(now) + std::exchange(printed_, {});
  bytes += live_.draw(std::move(frame), now);
  write_all(STDOUT_FILENO, bytes);
}

void Screen::prompt(std::string_view text) {
  if (!shows_prompt()) print(Block::input, text);
}

void Screen::take_echo() {
  if (shows_prompt()) is_in_line_ = false;
}

void Screen::end_prompt() {
  if (shows_prompt()) print(Block::input, "\n");
}

bool Screen::needs_gap_before(Block block) const { return last_ != block && last_ != Block::none; }

void Screen::recover_line() {
  // A full row of spaces reaches the next line only if it did not start in the first column.
  const Terminal now = terminal();
  if (now.can_redraw) printed_ += std::string(now.columns, ' ') + "\r\x1b[K";
  last_ = Block::trace;
}

void Screen::clear() {
  printed_ += "\x1b[H\x1b[2J";
  last_ = Block::none;
}

void Screen::begin(Block block) {
  if (block != last_ && std::exchange(is_in_line_, false)) printed_ += '\n';
  if (needs_gap_before(block)) printed_ += '\n';
  last_ = block;
}

}  // namespace raider
