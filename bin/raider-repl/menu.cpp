#include "menu.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/render/layout.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Block = Screen::Block;

/// Waits until a line is entered, which it gives.
std::optional<std::string> await_line(Console& console,
                                      const std::function<Console::Scene()>& scene) {
  Input& input = console.input();
  if (!console.wait_until([&] { return input.has_line() || input.has_ended(); }, scene))
    console.take_interrupt();
  else if (input.has_line())
    return input.take_line();
  return std::nullopt;
}

Console::Scene titled(const Menu& menu, Console& console) {
  const Terminal terminal = console.screen().terminal();
  Console::Scene scene{.prompt = console.prompt("", Tone::yellow), .is_busy = false};
  scene.activity.add('\n' + paragraph(menu.title, terminal, Tone::bold), terminal);
  return scene;
}

std::optional<std::string> enter_text(const Menu& menu, Console& console) {
  if (!console.has_editor())
    console.screen().print(Block::question,
                           paragraph(menu.title, console.screen().terminal(), Tone::bold));
  const auto line = await_line(console, [&] { return titled(menu, console); });
  if (!line || trim(*line).empty()) return std::nullopt;
  return std::string(trim(*line));
}

/// With the arrow keys, in a list that narrows as the person types.
std::optional<std::string> pick_from_list(const Menu& menu, Console& console) {
  Input& input = console.input();
  std::string filter;
  std::vector<Choice> shown = menu.choices;
  std::size_t selected = menu.selected;
  const auto follow = [&](std::string_view typed) {
    if (trim(typed) != filter) {
      filter = trim(typed);
      shown = menu.matching(filter);
      selected = 0;
    }
    selected = moved_selection(selected, input.take_moves(), shown.size());
  };
  const auto scene = [&] {
    if (!input.has_line()) follow(input.draft());
    Console::Scene now = titled(menu, console);
    now.below = view_choices(shown, selected, console.screen().terminal());
    now.hint = !shown.empty() ? "type to search · Enter picks · Esc goes back"
               : menu.is_open ? "Enter takes what you typed"
                              : "nothing fits";
    return now;
  };
  while (const auto line = await_line(console, scene)) {
    follow(*line);
    if (!shown.empty()) return shown[selected].value;
    if (menu.is_open && !filter.empty()) return filter;
  }
  return std::nullopt;
}

std::string numbered(const std::vector<Choice>& choices, const Terminal& terminal) {
  constexpr std::size_t most = 20;
  std::string rows;
  for (std::size_t i = 0; i < std::min(choices.size(), most); ++i)
    rows += fmt::format(
        "{:>3}  {}\n", i + 1,
        fit_line(choices[i].label + (choices[i].detail.empty() ? "" : " - ") + choices[i].detail,
                 std::max<std::size_t>(terminal.room(), 5) - 5));
  if (choices.size() > most) rows += fmt::format("     and {} more\n", choices.size() - most);
  return rows + "A number picks, words search, and an empty line goes back.\n";
}

/// For a terminal that cannot redraw.
std::optional<std::string> pick_by_number(const Menu& menu, Console& console) {
  for (std::vector<Choice> shown = menu.choices;;) {
    Menu step{.title = menu.title + '\n' + numbered(shown, console.screen().terminal())};
    auto line = enter_text(step, console);
    if (!line) return std::nullopt;
    const auto number = static_cast<std::size_t>(parse_integer(*line).value_or(0));
    if (number >= 1 && number <= shown.size()) return shown[number - 1].value;
    shown = menu.matching(*line);
    if (shown.empty() && menu.is_open) return line;
    if (shown.empty()) shown = menu.choices;
  }
}

}  // namespace

Menu Menu::from(const Json& json) {
  Menu menu{.title = json["title"].text(),
            .is_open = json["open"].flag(),
            .is_secret = json["secret"].flag()};
  for (const Json& choice : json["choices"].items()) {
    if (choice["current"].flag()) menu.selected = menu.choices.size();
    menu.choices.push_back(
        {choice["label"].text(), choice["detail"].text(), choice["value"].text()});
  }
  return menu;
}

std::vector<Choice> Menu::matching(std::string_view filter) const {
  const std::vector<std::string> words = split(lower_case(filter), ' ');
  std::vector<Choice> found;
  std::ranges::copy_if(choices, std::back_inserter(found), [&](const Choice& choice) {
    const std::string text = lower_case(choice.label + ' ' + choice.detail);
    return std::ranges::all_of(words, [&](const auto& word) { return contains(text, word); });
  });
  if (const auto exact = std::ranges::find(found, filter, &Choice::label); exact != found.end())
    std::rotate(found.begin(), exact, exact + 1);
  return found;
}

std::optional<std::string> pick(const Menu& menu, Console& console) {
  Input& input = console.input();
  input.begin_answer(menu.is_secret ? Input::Answer::secret : Input::Answer::choice);
  auto value = menu.choices.empty()   ? enter_text(menu, console)
               : console.has_editor() ? pick_from_list(menu, console)
                                      : pick_by_number(menu, console);
  input.end_answer();
  return value;
}

}  // namespace raider
