#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/os/poller.h"
#include "common/raider/keys.h"
#include "input/suggestions.h"
#include "screen.h"

namespace raider {

/// The keys that mean something beyond the editor.
enum class Key {
  interrupt,   ///< Ctrl-C
  escape,      ///< Esc
  next_mode,   ///< Shift-Tab
  edit_draft,  ///< Ctrl-G
  expand,      ///< Ctrl-O
};

/// Where the lines come from: an editor on a terminal, or plain lines.
class Input {
 public:
  /// What is being asked for, in the place of a prompt.
  enum class Answer {
    line,
    choice,  ///< An empty line counts too, and Up and Down are kept for `take_moves`.
    secret,  ///< The same, and what is typed is not shown.
  };

  Input() = default;
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  [[nodiscard]] bool has_line() const { return !lines_.empty(); }
  virtual std::string take_line();
  /// Returns the lines that were entered and not yet taken.
  [[nodiscard]] const std::deque<std::string>& lines() const { return lines_; }
  /// No more will come, though some may wait.
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  /// Somebody sits there and reads along.
  [[nodiscard]] virtual bool is_person() const = 0;
  /// Keys came so lately that more of them are to be expected.
  [[nodiscard]] virtual bool is_typing() const { return false; }

  /// Puts aside all that was typed so far, so that only what is typed from now on makes a line.
  void begin_answer(Answer kind = Answer::line);
  /// Brings that back, in the place of half an answer.
  void end_answer();
  /// How many rows the arrow keys have moved down since the last call.
  virtual int take_moves() { return 0; }

  /// The text that is being typed, where an editor of ours holds it.
  [[nodiscard]] virtual std::string_view draft() const { return {}; }
  virtual void set_draft(const std::string& /*text*/) {}

  /// Presents `prompt`, and returns the rows of the live area that hold the input.
  /// Unless `is_busy`, a Ctrl-C drops the line.
  virtual Frame present(const std::string& prompt, bool is_busy) = 0;
  /// Lends the terminal, as we found it, to another program.
  virtual void pause() = 0;
  virtual void resume() = 0;

 protected:
  /// Reads what has been typed so far and prepares for this kind of answer.
  virtual void on_answer_begin(Answer kind) = 0;
  virtual void on_answer_end() = 0;

  std::deque<std::string> lines_;
  bool has_ended_ = false;

 private:
  std::deque<std::string> set_aside_;
};

/// Stdin must be a terminal, and stdout one that can redraw. There can be only one at a time.
std::unique_ptr<Input> line_editor(Poller& poller, Screen& screen, const Keys& keys,
                                   Completer completer, std::function<void(Key)> on_key);

/// Makes the Input for a pipe, a file, or a terminal that edits and echoes by itself.
std::unique_ptr<Input> plain_lines(Poller& poller, Screen& screen);

}  // namespace raider
