#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace raider {

/// GNU readline as an editing machine: bytes go in, and it neither reads nor draws. That leaves
/// the screen to us, so that text can stream in above a line that is being typed.
///
/// readline's state is global, so there can be only one of these at a time.
class Readline {
 public:
  struct Handlers {
    std::function<void(std::string)> on_line;
    std::function<void()> on_end;
    std::function<void(std::string_view)> on_paste;
    std::function<void()> on_tab;
    std::function<void()> on_back_tab;
    std::function<void()> on_escape;
    std::function<void()> on_edit;
    std::function<void()> on_expand;
    std::function<void()> on_clear_screen;
    /// Gets -1 for Up and 1 for Down, and returns whether it has used the key.
    std::function<bool(int)> on_arrow;
    /// Returns whether it has used the key, which then ends no line.
    std::function<bool()> on_enter;
  };

  explicit Readline(Handlers handlers);
  Readline(const Readline&) = delete;
  Readline& operator=(const Readline&) = delete;
  ~Readline();

  void feed(std::string_view bytes);
  [[nodiscard]] bool is_in_paste() const { return is_in_paste_; }
  /// Whether the last byte was an ESC, which may be the Esc key or the start of another key.
  [[nodiscard]] bool holds_escape() const { return holds_escape_; }
  /// Takes such an ESC for the Esc key.
  void release_escape();

  [[nodiscard]] static std::string_view text();
  /// Where the cursor is in `text`.
  [[nodiscard]] static std::size_t point();
  /// What it shows in the place of the prompt, as during Ctrl-R; mostly nothing.
  [[nodiscard]] static std::string_view message();

  /// Puts `text` in the place of the `erased` bytes before the cursor.
  static void insert(const std::string& text, std::size_t erased = 0);
  /// Drops the text, and any search or half-typed key.
  void restart();
  static void remember(const std::string& entry);

 private:
  struct Hooks;

  bool take_paste();
  [[nodiscard]] bool is_at_escape_key() const;
  void take_escape_key() const;

  Handlers handlers_;
  std::string unread_;
  std::size_t next_ = 0;
  bool is_in_paste_ = false;
  bool holds_escape_ = false;
  std::size_t searched_ = 0;
};

}  // namespace raider
