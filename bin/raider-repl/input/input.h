#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/os/poller.h"
#include "common/raider/keys.h"
#include "screen.h"

namespace raider {

/// Where the lines come from: an editor on a terminal, or plain lines.
class Input {
 public:
  Input() = default;
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  [[nodiscard]] bool has_line() const { return !lines_.empty(); }
  virtual std::string take_line();
  /// No more will come, though some may wait.
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  /// Somebody sits there and reads along.
  [[nodiscard]] virtual bool is_person() const = 0;
  /// Keys came so lately that more of them are to be expected.
  [[nodiscard]] virtual bool is_typing() const { return false; }

  /// Puts aside all that was typed so far, so that only what is typed from now on makes a line.
  virtual void begin_answer();
  /// Brings that back, in the place of half an answer.
  virtual void end_answer();

  /// Presents `prompt`, and returns the rows of the live area that hold the input.
  /// Unless `is_busy`, a Ctrl-C drops the line.
  virtual Frame present(const std::string& prompt, bool is_busy) = 0;
  /// Lends the terminal, as we found it, to another program.
  virtual void pause() = 0;
  virtual void resume() = 0;

 protected:
  std::deque<std::string> lines_;
  bool has_ended_ = false;

 private:
  std::deque<std::string> set_aside_;
};

/// What a word before the cursor could become.
struct Completion {
  std::string text;
  std::string description;
};

/// Gets the line up to the cursor; each completion would replace its last word.
using Completer = std::function<std::vector<Completion>(std::string_view)>;

/// Stdin must be a terminal, and stdout one that can redraw. There can be only one at a time.
std::unique_ptr<Input> line_editor(Poller& poller, Screen& screen, const Keys& keys,
                                   Completer completer, std::function<void()> on_interrupt);

/// For a pipe, a file, or a terminal that edits and echoes by itself.
std::unique_ptr<Input> plain_lines(Poller& poller, Screen& screen);

}  // namespace raider
