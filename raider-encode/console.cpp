#include "console.h"

#include <unistd.h>

#include "common/error.h"
#include "common/fd.h"
#include "common/text.h"

namespace raider {
namespace {

void write_to_stderr(std::string_view bytes) {
  try {
    write_all(STDERR_FILENO, bytes);
  } catch (const SysError&) {
    return;  // losing the commentary must not lose the answer
  }
}

}  // namespace

Console::Console(bool allow_color)
    : allow_color_(allow_color), prints_to_terminal_(::isatty(STDOUT_FILENO) != 0) {}

Terminal Console::terminal() const { return Terminal::of(STDERR_FILENO, allow_color_); }

void Console::print(std::string_view bytes) {
  if (bytes.empty()) return;
  output_ += bytes;
  is_in_line_ = prints_to_terminal_ && !bytes.ends_with('\n');
}

void Console::end_line() {
  if (is_in_line_) print("\n");
}

void Console::show(std::string_view line) {
  end_line();
  flush();
  write_to_stderr(fmt::format("{}\n", line));
}

void Console::tell(std::string_view text) { show("raider: " + plain_text(trim(text))); }

void Console::flush(std::string_view status) {
  if (output_.empty() && status == status_) return;
  erase_status();
  if (!status.empty()) end_line();
  write_output();
  write_to_stderr(status);
  status_ = status;
}

void Console::write_output() {
  write_all(STDOUT_FILENO, output_);
  output_.clear();
}

void Console::erase_status() {
  if (!status_.empty()) write_to_stderr("\r\x1b[K");
  status_.clear();
}

}  // namespace raider
