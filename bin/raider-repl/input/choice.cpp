#include "input/choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "common/render/layout.h"

namespace raider {

Frame view_choices(const std::vector<Choice>& choices, std::size_t selected,
                   const Terminal& terminal) {
  constexpr std::size_t most_rows = 10;
  const std::size_t count =
      std::min({choices.size(), most_rows, std::max<std::size_t>(terminal.rows / 2, 2) - 1});
  const std::size_t first =
      std::min(selected - std::min(selected, count / 2), choices.size() - count);
  const std::span shown = std::span(choices).subspan(first, count);

  // The details keep up to half of the row, however long the labels are.
  const std::size_t room = std::max<std::size_t>(terminal.room(), 2) - 2;
  std::size_t details = 0;
  for (const Choice& choice : shown)
    if (!choice.detail.empty())
      details = std::max(details, columns_of(fit_line(choice.detail, room)) + 2);
  const std::size_t label_room = room - std::min(details, room / 2);
  std::size_t width = 0;
  for (const Choice& choice : shown)
    width = std::max(width, columns_of(fit_line(choice.label, label_room)) + 2);

  Frame frame;
  for (std::size_t index = first; const Choice& choice : shown) {
    const std::string label = fit_line(choice.label, label_room);
    std::string row = index++ == selected ? terminal.paint(Tone::cyan, "▸ " + label) : "  " + label;
    const std::string detail = fit_line(choice.detail, room - std::min(room, width));
    if (!detail.empty())
      row += std::string(width - columns_of(label), ' ') + terminal.paint(Tone::dim, detail);
    frame.add(row, terminal);
  }
  if (choices.size() > count)
    frame.add(terminal.paint(Tone::dim, fmt::format("  {} of {}", selected + 1, choices.size())),
              terminal);
  return frame;
}

std::size_t moved_selection(std::size_t selected, int steps, std::size_t count) {
  if (count == 0) return 0;
  const auto size = static_cast<std::ptrdiff_t>(count);
  return static_cast<std::size_t>(
      (((static_cast<std::ptrdiff_t>(selected) + steps) % size) + size) % size);
}

}  // namespace raider
