#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "common/json/jsonl.h"
#include "input/input.h"

namespace raider {
namespace {

class PlainLines : public Input {
 public:
  PlainLines(Poller& poller, Screen& screen) : poller_(poller), screen_(screen) { listen(); }

  std::string take_line() override {
    std::string line = Input::take_line();
    if (!has_line()) listen();
    return line;
  }

  [[nodiscard]] bool is_person() const override { return is_terminal_; }

  Frame present(const std::string& prompt, bool is_busy) override {
    if (is_terminal_ && !is_busy) screen_.prompt(prompt);
    return {};
  }

  void pause() override { readable_.reset(); }
  void resume() override { listen(); }

 private:
  void on_answer_begin(Answer kind) override {
    while (!has_ended_ && is_ready(STDIN_FILENO, POLLIN)) read();
    ::tcflush(STDIN_FILENO, TCIFLUSH);  // half a line cannot be read, only dropped
    takes_empty_line_ = kind != Answer::line;
    if (kind != Answer::secret || ::tcgetattr(STDIN_FILENO, &echoing_.emplace()) != 0) return;
    termios silent = *echoing_;
    silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &silent);
  }

  void on_answer_end() override {
    takes_empty_line_ = false;
    if (echoing_) ::tcsetattr(STDIN_FILENO, TCSANOW, &*echoing_);
    echoing_.reset();
  }

  void listen() {
    if (!has_ended_) readable_ = poller_.on_readable(STDIN_FILENO, [this] { read(); });
  }

  void read() {
    has_ended_ = !buffer_.fill(STDIN_FILENO);
    while (const auto line = buffer_.next()) lines_.emplace_back(*line);
    // A terminal gives a line with each read, so this one was blank.
    if (takes_empty_line_ && !has_ended_ && !has_line()) lines_.emplace_back();
    if (is_terminal_ && !has_ended_) screen_.take_echo();
    // A pipe is read no faster than its lines are answered.
    if (has_ended_ || (has_line() && !is_terminal_)) readable_.reset();
  }

  Poller& poller_;
  Screen& screen_;
  bool is_terminal_ = ::isatty(STDIN_FILENO) != 0;
  bool takes_empty_line_ = false;
  /// The terminal's modes from before a secret.
  std::optional<termios> echoing_;
  LineBuffer buffer_;
  Poller::Watch readable_;
};

}  // namespace

std::unique_ptr<Input> plain_lines(Poller& poller, Screen& screen) {
  return std::make_unique<PlainLines>(poller, screen);
}

}  // namespace raider
