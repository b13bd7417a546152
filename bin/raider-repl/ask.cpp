#include "ask.h"

#include <algorithm>

namespace raider {

std::optional<Json> ask(const Question& question, Console& console, const Driver& driver) {
  Input& input = console.input();
  Screen& screen = console.screen();
  const auto is_moot = [&] {
    return driver.exit_status() || std::ranges::any_of(driver.events(), [&](const Json& event) {
             return question.is_settled_by(event);
           });
  };

  // Keys on their way were meant for the draft, so the question waits for a pause.
  Console::Scene typing{.prompt = console.prompt("", Tone::cyan),
                        .hint = "a question waits for you to pause"};
  if (!console.wait_until([&] { return !input.is_typing() || is_moot(); },
                          [&] { return typing; }) ||
      is_moot())
    return std::nullopt;
  if (!input.is_person() || input.has_ended()) {
    screen.complain("nobody can answer a question here, so the answer is no");
    return question.refusal("nobody can be asked, since the input is not a terminal");
  }

  input.begin_answer();
  screen.print(Screen::Block::question, question.text(screen.terminal()));
  Console::Scene asking{.prompt = console.prompt(question.label(), Tone::yellow), .is_busy = false};
  const auto has_news = [&] { return input.has_line() || input.has_ended() || is_moot(); };
  std::optional<Json> answer;
  while (!answer && console.wait_until(has_news, [&] { return asking; }) && !is_moot()) {
    if (!input.has_line()) {
      answer = question.refusal("");
      break;
    }
    const std::string line = input.take_line();
    console.echo(*asking.prompt, line);
    answer = question.answer_for(line);
    if (!answer) screen.print(Screen::Block::question, question.choices(screen.terminal()));
  }
  input.end_answer();
  return answer;
}

}  // namespace raider
