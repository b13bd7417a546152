#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/text/text.h"
#include "input/draft_view.h"
#include "input/history.h"
#include "input/raw_mode.h"
#include "input/readline.h"
#include "request.h"

namespace raider {
namespace {

constexpr char ctrl_c = '\x03';

/// After this long without a key, a person has stopped: sooner where no line is begun.
constexpr double pause_after_line = 0.3;
constexpr double pause_within_line = 1.5;

class LineEditor : public Input {
 public:
  LineEditor(Poller& poller, Screen& screen, const Keys& keys, Completer completer,
             std::function<void()> on_interrupt)
      : poller_(poller),
        screen_(screen),
        keys_(keys),
        completer_(std::move(completer)),
        on_interrupt_(std::move(on_interrupt)) {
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

  void begin_answer() override {
    while (!has_ended_ && is_ready(STDIN_FILENO, POLLIN)) read();
    Input::begin_answer();
    draft_ = Readline::text();
    discard_draft();
  }

  void end_answer() override {
    Input::end_answer();
    discard_draft();
    Readline::insert(*std::exchange(draft_, std::nullopt));
  }

  Frame present(const std::string& prompt, bool is_busy) override {
    is_busy_ = is_busy;
    if (has_ended_) return {};
    const Terminal terminal = screen_.terminal();
    const std::string message = plain_text(Readline::message());
    Frame frame = view_draft(message.empty() ? prompt : message, Readline::text(),
                             Readline::point(), terminal);
    frame.add(view_completions(completions_, terminal));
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
  void read() {
    std::array<char, 16 * KiB> bytes;
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return;
    if (count <= 0) return end();
    last_key_ = steady_seconds();
    completions_.clear();
    std::string_view keys(bytes.data(), static_cast<std::size_t>(count));
    for (std::size_t at = 0; (at = keys.find(ctrl_c)) != std::string_view::npos;) {
      readline_.feed(keys.substr(0, at));
      keys.remove_prefix(at + 1);
      // One that comes alone is the way out of a paste that never ends.
      if (readline_.is_in_paste() && count > 1) continue;
      if (!is_busy_) discard_draft();
      on_interrupt_();
    }
    readline_.feed(keys);
  }

  void discard_draft() {
    readline_.restart();
    completions_.clear();
  }

  void end() {
    has_ended_ = true;
    readable_.reset();
  }

  void take(std::string line) {
    if (trim(line).empty() || has_ended_) return;
    lines_.push_back(line);
    if (draft_ || line == last_entry_) return;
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

  void complete() {
    const std::string_view before = Readline::text().substr(0, Readline::point());
    const std::size_t word = before.size() - (before.find_last_of(" \n") + 1);
    completions_ = completer_(before);
    if (completions_.empty()) return;
    std::string common = completions_.front().text;
    for (const Completion& other : completions_)
      common.erase(std::ranges::mismatch(common, other.text).in1, common.end());
    while (!is_utf8(common)) common.pop_back();
    if (completions_.size() == 1) {
      if (!common.ends_with('/')) common += ' ';
      completions_.clear();
    }
    Readline::insert(common, word);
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
  Completer completer_;
  std::function<void()> on_interrupt_;
  Readline readline_{{.on_line = [this](std::string line) { take(std::move(line)); },
                      .on_end = [this] { end(); },
                      .on_paste = paste,
                      .on_tab = [this] { complete(); },
                      .on_clear_screen = [this] { screen_.clear(); }}};
  std::optional<RawMode> raw_mode_;
  Poller::Watch readable_;
  double last_key_ = 0;
  /// What was being typed when the open question came.
  std::optional<std::string> draft_;
  std::vector<Completion> completions_;
  std::string last_entry_;
  bool is_busy_ = false;
  bool has_history_ = true;
};

}  // namespace

std::unique_ptr<Input> line_editor(Poller& poller, Screen& screen, const Keys& keys,
                                   Completer completer, std::function<void()> on_interrupt) {
  return std::make_unique<LineEditor>(poller, screen, keys, std::move(completer),
                                      std::move(on_interrupt));
}

}  // namespace raider
