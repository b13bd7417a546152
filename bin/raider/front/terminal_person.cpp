#include "front/terminal_person.h"

#include <termios.h>
#include <unistd.h>

#include <array>

#include "common/raider/answers.h"
#include "common/raider/program.h"
#include "common/text/text.h"

namespace raider {
namespace {

class TerminalPerson : public Person {
 public:
  explicit TerminalPerson(EventLoop& event_loop) : event_loop_(event_loop) {}

  /// A job in the background would be stopped when it reads.
  [[nodiscard]] bool is_there() const override { return ::tcgetpgrp(STDIN_FILENO) == ::getpgrp(); }

  std::optional<Json> answer_to(const Json& question) override {
    ::tcflush(STDIN_FILENO, TCIFLUSH);  // Nothing that was typed before the question answers it.
    while (const auto line = next_line()) {
      if (auto answer = typed_answer(question, *line)) return answer;
      print_aside(answer_label(question) + "> ");
    }
    print_aside("\n");
    return refusing_answer(question, "");
  }

 private:
  /// There is none after Ctrl-D.
  std::optional<std::string> next_line() {
    std::string line;
    bool has_ended = false;
    const Poller::Watch readable = event_loop_.poller().on_readable(STDIN_FILENO, [&] {
      std::array<char, 4 * KiB> buffer;
      const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
      has_ended = count <= 0;
      if (!has_ended) line.append(buffer.data(), count);
    });
    event_loop_.wait([&] { return has_ended || line.ends_with('\n'); });
    return has_ended ? std::nullopt : std::optional(to_utf8(line));
  }

  EventLoop& event_loop_;
};

}  // namespace

std::unique_ptr<Person> terminal_person(EventLoop& event_loop) {
  return std::make_unique<TerminalPerson>(event_loop);
}

}  // namespace raider
