#include "folds.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/render/layout.h"
#include "common/render/markdown.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t most_kept = 16 * MiB;

/// Each row stands behind a bar, so that a tool's text cannot pass for ours.
std::string rows_of(std::string_view line, bool is_diff, const Terminal& terminal) {
  const std::string bar = terminal.paint(Tone::dim, "  │ ");
  return wrapped(terminal.paint(is_diff ? diff_tone(line) : Tone::dim, line), terminal.room(),
                 {bar, terminal.paint(Tone::dim, "  ┆ "), false});
}

/// A long line gets `most` rows, and sets `is_cut` if it needs more.
std::string first_rows(std::string_view line, std::size_t most, bool is_diff,
                       const Terminal& terminal, bool& is_cut) {
  const std::string all =
      rows_of(first_characters(line, 4 * most * terminal.columns), is_diff, terminal);
  std::size_t end = 0;
  for (std::size_t row = 0; row < most && end < all.size(); ++row) end = all.find('\n', end) + 1;
  is_cut = is_cut || end < all.size();
  return all.substr(0, end);
}

}  // namespace

std::string Folds::show(Fold fold, std::size_t head, std::size_t tail, const Terminal& terminal) {
  constexpr std::size_t rows_per_line = 3;
  fold.text = plain_text(fold.text);
  const std::vector<std::string_view> lines = lines_of(fold.text);
  // To count a single line would take the row that can show it.
  const std::size_t hidden = lines.size() > head + tail + 1 ? lines.size() - head - tail : 0;
  const auto note = [&](const std::string& what) {
    return paragraph(fmt::format("… {} ({})", what, how_), terminal, Tone::dim, {"  ", "    "});
  };
  std::string rows;
  bool is_cut = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i < head || i >= head + hidden)
      rows += first_rows(lines[i], rows_per_line, fold.is_diff, terminal, is_cut);
    else if (i == head)
      rows += note(fmt::format("{} more lines", hidden));
  }
  if (is_cut && hidden == 0) rows += note("long lines are cut");
  if (is_cut || hidden > 0) keep(std::move(fold));
  return rows;
}

void Folds::keep(Fold fold) {
  kept_size_ += fold.text.size();
  kept_.push_back(std::move(fold));
  for (; kept_size_ > most_kept && kept_.size() > 1; kept_.pop_front())
    kept_size_ -= kept_.front().text.size();
}

std::string Folds::expand(const Terminal& terminal) {
  if (kept_.empty()) return "";
  const Fold fold = std::move(kept_.back());
  kept_.pop_back();
  kept_size_ -= fold.text.size();
  std::string rows =
      "  " + terminal.paint(Tone::bold, fit_line(fold.title, terminal.room() - 2)) + '\n';
  const std::string text = plain_text(fold.text);
  for (const std::string_view line : lines_of(text)) rows += rows_of(line, fold.is_diff, terminal);
  return rows;
}

std::string last_rows(std::string_view text, std::size_t count, const Terminal& terminal) {
  const std::vector<std::string_view> lines = lines_of(last_characters(text, 4 * KiB));
  std::string rows;
  bool is_cut = false;
  for (std::size_t i = lines.size() - std::min(count, lines.size()); i < lines.size(); ++i) {
    // A progress bar draws over itself after each CR.
    const std::string_view line = lines[i].substr(0, lines[i].find_last_not_of('\r') + 1);
    rows += first_rows(plain_text(line.substr(line.rfind('\r') + 1)), 1, false, terminal, is_cut);
  }
  return rows;
}

}  // namespace raider
