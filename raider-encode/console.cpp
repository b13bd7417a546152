#include "console.h"

#include <unistd.h>

#include "common/os/fd.h"
#include "common/raider/program.h"
#include "common/text/text.h"

namespace raider {

Console::Console(bool allow_color, bool is_quiet)
    : allow_color_(allow_color),
      is_quiet_(is_quiet),
      prints_to_terminal_(::isatty(STDOUT_FILENO) != 0) {}

Terminal Console::terminal() const { return Terminal::of(STDERR_FILENO, allow_color_); }

Terminal Console::output_terminal() const { return Terminal::of(STDOUT_FILENO, allow_color_); }

void Console::print(std::string_view bytes) {
  if (bytes.empty()) return;
  output_ += bytes;
  is_in_line_ = prints_to_terminal_ && !bytes.ends_with('\n');
}

void Console::print_text_of(const Json& event) { print(text_.follow(event, output_terminal())); }

void Console::end_line() {
  if (prints_to_terminal_) print(text_.finish(output_terminal()));
  if (is_in_line_) print("\n");
}

void Console::show(std::string_view line) {
  if (is_in_line_) print("\n");
  write_output();
  print_aside(fmt::format("{}\n", line));
}

void Console::tell(std::string_view text) { show("raider: " + plain_text(trim(text))); }

void Console::note(std::string_view text) {
  if (!is_quiet_) tell(text);
}

void Console::flush(std::string_view status) {
  if (!output_.empty()) write_output();
  const Terminal screen = live_terminal();
  Frame frame;
  frame.add(text_.unfinished(screen), screen);
  frame.add(status, screen);
  write_live(live_.draw(std::move(frame), screen));
}

Terminal Console::live_terminal() const {
  return prints_to_terminal_ ? output_terminal() : terminal();
}

void Console::write_output() {
  if (!live_.is_empty()) write_live(live_.erase(live_terminal()));
  write_all(STDOUT_FILENO, output_);
  output_.clear();
}

void Console::write_live(std::string_view bytes) const {
  if (prints_to_terminal_)
    write_all(STDOUT_FILENO, bytes);
  else
    print_aside(bytes);
}

}  // namespace raider
