#pragma once

#include <string>
#include <string_view>

#include "common/render/live_area.h"

namespace raider {

/// The scrolling transcript on stdout, and the live area under it.
class Screen {
 public:
  /// A blank line stands between blocks of different kinds.
  enum class Block { none, banner, input, text, trace, question, footer };

  explicit Screen(bool allow_color) : allow_color_(allow_color) {}

  /// Describes the terminal on stdout, at its present size.
  [[nodiscard]] Terminal terminal() const;

  /// Safe text, which is written by the next `refresh`.
  void print(Block block, std::string_view text);
  /// Any text, at once and on stderr.
  void complain(std::string_view text, Tone tone = Tone::yellow);
  /// An escape sequence or bell of ours that leaves the cursor where it is.
  void send_code(std::string_view code) { printed_ += code; }
  /// Writes what was printed, then shows `frame` under it.
  void refresh(Frame frame = {});

  /// Shows a prompt on a terminal that echoes by itself.
  void prompt(std::string_view text);
  /// Notes that the terminal's echo of Enter has ended the prompt's line.
  void take_echo();
  void end_prompt();

  [[nodiscard]] bool needs_gap_before(Block block) const;
  /// After another program wrote: its last line may lack a newline.
  void recover_line();
  void clear();

 private:
  [[nodiscard]] bool shows_prompt() const { return is_in_line_ && last_ == Block::input; }
  void begin(Block block);

  bool allow_color_;
  LiveArea live_;
  std::string printed_;
  Block last_ = Block::none;
  bool is_in_line_ = false;
};

}  // namespace raider
