#pragma once

#include <string>
#include <string_view>

#include "common/render/terminal.h"

namespace raider {

/// Stdout and stderr, which may share a screen. Output is gathered until `flush`, and is in
/// order with the lines on stderr.
class Console {
 public:
  explicit Console(bool allow_color);

  [[nodiscard]] bool prints_to_terminal() const { return prints_to_terminal_; }
  /// Of stderr, at its present width.
  [[nodiscard]] Terminal terminal() const;

  void print(std::string_view bytes);
  /// On a terminal, ends a line of stdout that is unfinished.
  void end_line();
  /// A line on stderr that is safe to show as it is.
  void show(std::string_view line);
  /// Any text, as "raider: TEXT" on stderr.
  void tell(std::string_view text);
  /// Writes what has gathered, then shows `status` until anything else is written.
  void flush(std::string_view status = {});

 private:
  void write_output();
  void erase_status();

  bool allow_color_;
  bool prints_to_terminal_;
  std::string output_;
  bool is_in_line_ = false;
  std::string status_;
};

}  // namespace raider
