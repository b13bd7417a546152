#include "console.h"

#include <unistd.h>

#include <csignal>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/render/trace.h"

namespace raider {
namespace {

/// Returns when the shell lets us go on; at once where there is no shell to do so.
void stop_ourselves() {
  sigset_t stop;
  ::sigemptyset(&stop);
  ::sigaddset(&stop, SIGTSTP);
  std::raise(SIGTSTP);
  ::sigprocmask(SIG_UNBLOCK, &stop, nullptr);
  ::sigprocmask(SIG_BLOCK, &stop, nullptr);
}

std::optional<Key> take_first(std::deque<Key>& keys) {
  if (keys.empty()) return std::nullopt;
  const Key key = keys.front();
  keys.pop_front();
  return key;
}

}  // namespace

Console::Console(bool allow_color, const Keys& keys, Completer completer)
    : signals_(poller_, {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH},
               [this](int signal) { on_signal(signal); }),
      screen_(allow_color),
      has_editor_(::isatty(STDIN_FILENO) != 0 && screen_.terminal().can_redraw),
      input_(has_editor_ ? line_editor(poller_, screen_, keys, std::move(completer),
                                       [this](Key key) { on_key(key); })
                         : plain_lines(poller_, screen_)) {}

bool Console::wait_until(const std::function<bool()>& done, const std::function<Scene()>& scene) {
  // However much there is to show, a key gets its echo within a few milliseconds.
  constexpr double longest_stretch = 0.003;
  if (has_editor_ && !is_lent_ && steady_seconds() - drawn_at_ > longest_stretch && done()) {
    const Poller::Watch at_once = poller_.after(0, [] {});
    poller_.wait_once();
    draw(scene());
  }
  while (interrupts_.empty() && !must_leave_ && !done()) {
    const Scene now = is_lent_ ? Scene{} : scene();
    if (!is_lent_) draw(now);
    Poller::Watch tick;
    if (!now.activity.rows.empty() || !now.hint.empty())
      tick = poller_.after(spinner_milliseconds / 1000.0, [] {});
    poller_.wait_once();
  }
  return interrupts_.empty() && !must_leave_;
}

std::optional<Key> Console::take_interrupt() { return take_first(interrupts_); }

std::optional<Key> Console::take_key() { return take_first(keys_); }

std::string Console::prompt(const std::string& label, Tone tone) const {
  const Terminal terminal = screen_.terminal();
  const std::string name = fit_line(label, terminal.room() / 2);
  const std::string mark = terminal.can_redraw ? "❯" : ">";
  return terminal.paint(tone, name.empty() ? mark : name + ' ' + mark) + ' ';
}

void Console::echo(const std::string& prompt, std::string_view line) {
  if (input_->is_person() && !has_editor_) return;
  screen_.print(Screen::Block::input,
                paragraph(line, screen_.terminal(), Tone::bold, {prompt, "  "}));
}

void Console::lend_terminal(const std::function<void()>& use) {
  screen_.refresh();
  input_->pause();
  is_lent_ = true;
  const auto take_back = [this] {
    is_lent_ = false;
    input_->resume();
    screen_.recover_line();
  };
  try {
    use();
  } catch (const Error&) {
    take_back();
    throw;
  }
  take_back();
}

void Console::on_key(Key key) {
  (key == Key::interrupt || key == Key::escape ? interrupts_ : keys_).push_back(key);
}

void Console::on_signal(int signal) {
  if (signal == SIGINT) {
    on_key(Key::interrupt);
    screen_.end_prompt();
  }
  if (signal == SIGTERM || signal == SIGHUP || (signal == SIGQUIT && !is_lent_)) must_leave_ = true;
  if (signal != SIGTSTP) return;
  if (is_lent_)
    stop_ourselves();
  else
    lend_terminal(stop_ourselves);
}

void Console::draw(const Scene& scene) {
  const Terminal terminal = screen_.terminal();
  Frame frame = scene.activity;
  const Frame input = scene.prompt ? input_->present(*scene.prompt, scene.is_busy) : Frame{};
  if (!input.rows.empty() &&
      (!frame.rows.empty() || screen_.needs_gap_before(Screen::Block::input)))
    frame.rows.emplace_back();
  frame.add(input);
  frame.add(scene.below);
  frame.add(paragraph(scene.hint, terminal, Tone::dim, {"  ", "  "}), terminal);
  // A terminal that echoes would move the cursor behind our back.
  screen_.refresh(input_->is_person() && !has_editor_ ? Frame{} : frame);
  drawn_at_ = steady_seconds();
}

}  // namespace raider
