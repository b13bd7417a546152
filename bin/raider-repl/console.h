#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "common/os/signals.h"
#include "input/input.h"

namespace raider {

/// The person's side: the screen, the input and the signals, and the one place that waits.
class Console {
 public:
  /// What to show while waiting.
  struct Scene {
    /// Rows that change by themselves, above the input.
    Frame activity;
    /// None hides the input.
    std::optional<std::string> prompt;
    bool is_busy = true;
    /// Rows under the input, and a remark under those.
    Frame below;
    std::string hint;
  };

  Console(bool allow_color, const Keys& keys, Completer completer);

  Poller& poller() { return poller_; }
  Screen& screen() { return screen_; }
  Input& input() { return *input_; }
  /// Whether keys reach us one by one, and the input is ours to draw.
  [[nodiscard]] bool has_editor() const { return has_editor_; }

  /// Gives up, with false, for a Ctrl-C or Esc that is not yet taken and once we must leave.
  bool wait_until(const std::function<bool()>& done, const std::function<Scene()>& scene);
  /// Gives the next Ctrl-C or Esc, if there is one.
  std::optional<Key> take_interrupt();
  /// Gives the next key other than Ctrl-C and Esc, if there is one. Such keys end no wait by
  /// themselves.
  std::optional<Key> take_key();
  [[nodiscard]] bool has_key() const { return !keys_.empty(); }
  [[nodiscard]] bool must_leave() const { return must_leave_; }

  /// The mark in front of the input, behind `label`.
  [[nodiscard]] std::string prompt(const std::string& label, Tone tone) const;
  /// Puts a line that was entered into the transcript.
  void echo(const std::string& prompt, std::string_view line);
  /// Runs `use` with the terminal as we found it. Nothing is drawn meanwhile.
  void lend_terminal(const std::function<void()>& use);

 private:
  void on_key(Key key);
  void on_signal(int signal);
  void draw(const Scene& scene);

  Poller poller_;
  SignalWatch signals_;
  Screen screen_;
  bool has_editor_;
  std::unique_ptr<Input> input_;
  std::deque<Key> interrupts_;
  std::deque<Key> keys_;
  double drawn_at_ = 0;
  bool must_leave_ = false;
  bool is_lent_ = false;
};

}  // namespace raider
