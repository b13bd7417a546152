#pragma once

#include <string>
#include <string_view>

#include "common/render/live_area.h"
#include "common/render/model_text.h"

namespace raider {

/// Stdout and stderr, which may share a screen. Output is gathered until `flush`, and is in
/// order with the lines on stderr.
class Console {
 public:
  Console(bool allow_color, bool is_quiet);

  [[nodiscard]] bool prints_to_terminal() const { return prints_to_terminal_; }
  /// Describes the terminal on stderr, at its present width.
  [[nodiscard]] Terminal terminal() const;

  void print(std::string_view bytes);
  /// What the model says in this event, rendered for the terminal on stdout.
  void print_text_of(const Json& event);
  /// On a terminal, ends the text that is unfinished.
  void end_line();
  /// A line on stderr that is safe to show as it is.
  void show(std::string_view line);
  /// Any text, as "raider: TEXT" on stderr.
  void tell(std::string_view text);
  /// Tells what is no error, unless the user wants quiet.
  void note(std::string_view text);
  /// Writes what has gathered, then shows the unfinished text and `status` until anything else is
  /// written.
  void flush(std::string_view status = {});

 private:
  [[nodiscard]] Terminal output_terminal() const;
  [[nodiscard]] Terminal live_terminal() const;
  void write_output();
  void write_live(std::string_view bytes) const;

  bool allow_color_;
  bool is_quiet_;
  bool prints_to_terminal_;
  std::string output_;
  bool is_in_line_ = false;
  ModelText text_;
  LiveArea live_;
};

}  // namespace raider
