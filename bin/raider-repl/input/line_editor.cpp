#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/text/text.h"
#include "input/draft_view.h"
#include "input/history.h"
#include "input/input.h"
#include "input/raw_mode.h"
#include "input/readline.h"
#include "request.h"

namespace raider {
namespace {

constexpr char ctrl_c = '\x03';

/// After this long without a key, a person has stopped: sooner where no line is begun.
constexpr double pause_after_line = 0.3;
constexpr double pause_within_line = 1.5;
/// How long an ESC waits for the rest of a key.
constexpr double escape_seconds = 0.025;

class LineEditor : public Input {
 public:
  LineEditor(Poller& poller, Screen& screen, const Keys& keys, Completer completer,
             std::function<void(Key)> on_key)
      : poller_(poller),
        screen_(screen),
        keys_(keys),
        on_key_(std::move(on_key)),
        suggestions_(std::move(completer), [this](const std::string& text, std::size_t erased) {
          Readline::insert(text, erased);
          suggest();
        }) {
    with_history([&] {
      for (const std::string& entry : read_history()) Readline::remember(last_entry_ = entry);
    });
    LineEditor::resume();
  }

  [[nodiscard]] bool is_person() const override { return true; }

  [[nodiscard]] bool is_typing() const override {
    const double pause = Readline::text().empty() ? pause_after_line : pause_within_line;
    return !has_ended_ && (readline_.is_in_paste() || steady_seconds() - last_key_ < pause ||
                           is_ready(STDIN_FILENO, POLLIN));
  }

  int take_moves() override { return std::exchange(moves_, 0); }

  [[nodiscard]] std::string_view draft() const override { return Readline::text(); }

  void set_draft(const std::string& text) override {
    discard_draft();
    Readline::insert(text);
  }

  Frame present(const std::string& prompt, bool is_busy) override {
    is_busy_ = is_busy;
    if (has_ended_) return {};
    const Terminal terminal = screen_.terminal();
    const std::string message = plain_text(Readline::message());
    if (answer_ == Answer::secret) {
      const std::string stars(count_characters(Readline::text()), '*');
      return view_draft(prompt, stars, stars.size(), terminal);
    }
    Frame frame = view_draft(message.empty() ? prompt : message, Readline::text(),
                             Readline::point(), terminal);
    frame.add(suggestions_.view(terminal));
    return frame;
  }

  void pause() override {
    readable_.reset();
    raw_mode_.reset();
  }

  void resume() override {
    raw_mode_.emplace();
    if (!has_ended_) readable_ = poller_.on_readable(STDIN_FILENO, [this] { read(); });
  }

 private:
  void on_answer_begin(Answer kind) override {
    while (!has_ended_ && is_ready(STDIN_FILENO, POLLIN)) read();
    answer_ = kind;
    moves_ = 0;
    draft_ = Readline::text();
    discard_draft();
  }

  void on_answer_end() override { leave_answer(); }

  /// Esc and Ctrl-C do this at once, since the keys behind them belong to the prompt again.
  void leave_answer() {
    if (!answer_) return;
    answer_.reset();
    set_draft(std::exchange(draft_, {}));
  }

  [[nodiscard]] bool is_choosing() const { return answer_ && answer_ != Answer::line; }

  void read() {
    std::array<char, 16 * KiB> bytes;
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return;
    if (count <= 0) return end();
    last_key_ = steady_seconds();
    is_recalling_ = false;
    std::string_view keys(bytes.data(), static_cast<std::size_t>(count));
    for (std::size_t at = 0; (at = keys.find(ctrl_c)) != std::string_view::npos;) {
      readline_.feed(keys.substr(0, at));
      keys.remove_prefix(at + 1);
      // One that comes alone is the way out of a paste that never ends.
      if (readline_.is_in_paste() && count > 1) continue;
      if (!is_busy_) discard_draft();
      leave_answer();
      on_key_(Key::interrupt);
    }
    readline_.feed(keys);
    if (readline_.holds_escape())
      escape_timer_ = poller_.after(escape_seconds, [this] { readline_.release_escape(); });
    if (!readline_.holds_escape() && !readline_.is_in_paste()) suggest();
  }

  void discard_draft() {
    readline_.restart();
    suggestions_.follow("");
  }

  /// A list under a line from the history would take the next Up for itself.
  void suggest() {
    const bool is_quiet = answer_ || is_recalling_ || !Readline::message().empty();
    suggestions_.follow(is_quiet ? "" : Readline::text().substr(0, Readline::point()));
  }

  void end() {
    has_ended_ = true;
    readable_.reset();
  }

  void take(std::string line, std::string_view prefix = "") {
    if ((trim(line).empty() && !is_choosing()) || has_ended_) return;
    lines_.push_back(std::string(prefix) + line);
    if (answer_ || line == last_entry_) return;
    Readline::remember(last_entry_ = line);
    keys_.redact(line);
    with_history([&] { append_to_history(line); });
  }

  static void paste(std::string_view bytes) {
    const std::string text = plain_text(replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n"));
    // A space in front keeps it a prompt, also when it comes back from the history.
    const bool poses_as_command = Readline::point() == 0 && contains(trim(text), "\n") &&
                                  Request::parse(text).kind != Request::Kind::prompt;
    Readline::insert(poses_as_command ? ' ' + text : text);
  }

  /// Where there is nothing to complete, Tab queues the line for the end of the turn.
  void on_tab() {
    suggest();
    if (suggestions_.has_word()) return suggestions_.accept();
    if (!is_busy_ || answer_) return;
    take(std::string(Readline::text()), "/queue ");
    discard_draft();
  }

  bool on_arrow(int step) {
    if (is_choosing())
      moves_ += step;
    else if (suggestions_.is_open())
      suggestions_.move(step);
    else
      is_recalling_ = true;
    return !is_recalling_;
  }

  bool on_enter() {
    suggest();
    if (!suggestions_.is_chosen()) return false;
    suggestions_.accept();
    return true;
  }

  void on_escape() {
    const bool closes_list = suggestions_.is_open();
    suggestions_.close();
    leave_answer();
    if (is_busy_ || !closes_list) on_key_(Key::escape);
  }

  /// These keys are for the prompt, and must not act late because a question was open.
  std::function<void()> passes_on(Key key) {
    return [this, key] {
      if (!answer_) on_key_(key);
    };
  }

  void with_history(const std::function<void()>& use) {
    try {
      if (has_history_) use();
    } catch (const Error& error) {
      has_history_ = false;
      screen_.complain(fmt::format("the history is not saved: {}", error.what()));
    }
  }

  Poller& poller_;
  Screen& screen_;
  const Keys& keys_;
  std::function<void(Key)> on_key_;
  Suggestions suggestions_;
  Readline readline_{{.on_line = [this](std::string line) { take(std::move(line)); },
                      .on_end = [this] { end(); },
                      .on_paste = paste,
                      .on_tab = [this] { on_tab(); },
                      .on_back_tab = passes_on(Key::next_mode),
                      .on_escape = [this] { on_escape(); },
                      .on_edit = passes_on(Key::edit_draft),
                      .on_expand = passes_on(Key::expand),
                      .on_clear_screen = [this] { screen_.clear(); },
                      .on_arrow = [this](int step) { return on_arrow(step); },
                      .on_enter = [this] { return on_enter(); }}};
  std::optional<RawMode> raw_mode_;
  Poller::Watch readable_;
  Poller::Watch escape_timer_;
  double last_key_ = 0;
  /// Set while a question is open.
  std::optional<Answer> answer_;
  /// What was being typed when that question came.
  std::string draft_;
  int moves_ = 0;
  bool is_recalling_ = false;
  std::string last_entry_;
  bool is_busy_ = false;
  bool has_history_ = true;
};

}  // namespace

std::unique_ptr<Input> line_editor(Poller& poller, Screen& screen, const Keys& keys,
                                   Completer completer, std::function<void(Key)> on_key) {
  return std::make_unique<LineEditor>(poller, screen, keys, std::move(completer),
                                      std::move(on_key));
}

}  // namespace raider
