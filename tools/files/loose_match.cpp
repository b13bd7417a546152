#include "loose_match.h"

#include <algorithm>
#include <map>

#include "common/os/error.h"
#include "lines.h"

namespace raider {
namespace {

using Lines = std::vector<std::string_view>;

bool is_blank(std::string_view line) { return trim(line).empty(); }

std::size_t only_position_of(std::string_view text, std::string_view part) {
  const std::size_t first = position_of(text, part);
  return first != nowhere && position_of(text, part, first + 1) == nowhere ? first : nowhere;
}

/// Whether a text can be cut there and still fold as it did.
bool is_clean_cut(std::string_view text, std::size_t at) {
  const bool is_in_character = at < text.size() && (text[at] & '\xC0') == '\x80';
  return at == 0 || (!is_in_character && text[at - 1] != ' ' && text[at - 1] != '\t');
}

/// `to` takes the place of `from`, which the file spells as `actual`. What the two have in common
/// at their ends keeps the file's spelling.
std::string respelled(std::string_view from, std::string_view to, std::string_view actual) {
  auto lead = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  while (!is_clean_cut(from, lead)) --lead;
  std::size_t trail = 0;
  while (lead + trail < std::min(from.size(), to.size()) &&
         from[from.size() - trail - 1] == to[to.size() - trail - 1])
    ++trail;
  while (trail > 0 && !is_clean_cut(from, from.size() - trail)) --trail;
  const auto in_actual = [&](std::size_t at) {
    return unfolded_size(actual, folded(from.substr(0, at)).size());
  };
  return fmt::format("{}{}{}", actual.substr(0, in_actual(lead)),
                     to.substr(lead, to.size() - trail - lead),
                     actual.substr(in_actual(from.size() - trail)));
}

/// The new text, in which each line that the edit does not change is spelled as in `actual`.
std::string new_text_for(const Edit& edit, std::string_view actual) {
  const Lines from = lines_of(edit.old_text);
  const Lines to = lines_of(edit.new_text);
  const Lines found = lines_of(actual);
  std::multimap<std::string_view, std::string_view> spellings;
  for (std::size_t i = 0; i < from.size(); ++i) spellings.emplace(from[i], found[i]);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < to.size(); ++i) {
    const auto kept = spellings.lower_bound(to[i]);
    if (from.size() == to.size()) {
      lines.push_back(respelled(from[i], to[i], found[i]));
    } else if (kept != spellings.end() && kept->first == to[i]) {
      lines.emplace_back(kept->second);
      spellings.erase(kept);
    } else {
      lines.emplace_back(to[i]);
    }
  }
  return join(lines, "\n");
}

std::optional<Edit> by_folding(std::string_view text, const Edit& edit) {
  const std::string wanted = folded(edit.old_text);
  const std::size_t at = only_position_of(folded(text), wanted);
  if (at == nowhere) return std::nullopt;
  const std::size_t start = unfolded_size(text, at);
  const std::string_view actual =
      text.substr(start, unfolded_size(text, at + wanted.size()) - start);
  return Edit{std::string(actual), new_text_for(edit, actual)};
}

/// Turns the indentation that the model wrote into that of the file.
struct Reindent {
  /// If not 0, that many spaces make a tab.
  std::size_t tab_width = 0;
  std::string_view removed;
  std::string_view added;

  [[nodiscard]] std::optional<std::string> of_line(std::string_view line) const {
    if (is_blank(line)) return std::string(line);
    if (!line.starts_with(removed)) return std::nullopt;
    if (tab_width == 0) return fmt::format("{}{}", added, line.substr(removed.size()));
    const std::string_view spaces = indentation_of(line);
    if (contains(spaces, "\t") || spaces.size() % tab_width != 0) return std::nullopt;
    return std::string(spaces.size() / tab_width, '\t').append(line.substr(spaces.size()));
  }

  [[nodiscard]] std::optional<std::string> of_text(std::string_view text) const {
    std::vector<std::string> lines;
    for (const std::string_view line : lines_of(text)) {
      auto changed = of_line(line);
      // Tabs and spaces in one indentation mean different things to different readers.
      if (!changed ||
          (!added.empty() && indentation_of(*changed).find_first_not_of(added[0]) != nowhere &&
           !is_blank(line)))
        return std::nullopt;
      lines.push_back(std::move(*changed));
    }
    return join(lines, "\n");
  }
};

std::string without_indentation(const Lines& lines) {
  std::string text;
  for (const std::string_view line : lines)
    text.append(1, '\n').append(line.substr(indentation_of(line).size()));
  return folded(text);
}

std::string_view first_indentation(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first == nowhere ? "" : indentation_of(text.substr(text.rfind('\n', first) + 1));
}

std::optional<Edit> by_indentation(std::string_view text, const Edit& edit) {
  const std::string_view given = first_indentation(edit.old_text);
  // Otherwise nobody can tell whether the new text has the slip too.
  if (!is_blank(edit.new_text) && first_indentation(edit.new_text) != given) return std::nullopt;
  const Lines lines = lines_of(text);
  const std::string bare = without_indentation(lines);
  const std::size_t at = only_position_of(bare, without_indentation(lines_of(edit.old_text)));
  if (at == nowhere) return std::nullopt;
  const std::string_view rest =
      text.substr(lines[count_newlines(bare.substr(0, at))].data() - text.data());
  const std::string_view actual = first_indentation(rest);

  std::vector<Reindent> ways;
  if (actual.ends_with(given)) ways.push_back({.added = actual.substr(given.size())});
  if (given.ends_with(actual)) ways.push_back({.removed = given.substr(actual.size())});
  for (const std::size_t width : {4, 2, 8}) ways.push_back({.tab_width = width});
  for (const Reindent& way : ways) {
    const auto from = way.of_text(edit.old_text);
    const auto to = way.of_text(edit.new_text);
    if (from && to && folded(rest).starts_with(folded(*from)))
      return by_folding(text, {*from, *to});
  }
  return std::nullopt;
}

/// Whether the line goes on with, or ends, a block that was opened further up.
bool may_stand_further_left(std::string_view line) {
  line = trim(line);
  const std::string_view word = line.substr(0, line.find_first_of(" :;"));
  return line.find_first_of("})]") == 0 || line.starts_with("</") ||
         is_among(word,
                  {"else", "elif", "elsif", "except", "finally", "case", "end", "fi", "done"});
}

}  // namespace

std::optional<Edit> exact_edit_for(std::string_view text, const Edit& edit) {
  if (is_blank(edit.old_text)) return std::nullopt;
  if (auto exact = by_folding(text, edit)) return exact;
  if (edit.old_text.ends_with(' ') || edit.old_text.ends_with('\t'))
    return exact_edit_for(text, {edit.old_text + '\n', edit.new_text + '\n'});
  return by_indentation(text, edit);
}

void check_indentation(std::string_view text, std::size_t position, const Edit& edit) {
  const std::size_t start = text.substr(0, position).rfind('\n') + 1;
  const std::size_t depth = indentation_of(text.substr(start)).size();
  const std::size_t missed = position - start;
  if (missed == 0 || missed > depth || is_blank(edit.old_text) || is_blank(edit.new_text)) return;
  const Lines to = lines_of(edit.new_text);
  const std::size_t first_depth = missed + indentation_of(to[0]).size();
  bool is_doubtful = first_depth == missed + depth;
  // A second line of the old text shows that the model knows the indentation.
  if (to.size() > 1 && !is_blank(to[1]) && !contains(trim(edit.old_text), "\n")) {
    const std::size_t needed = first_depth + (trim(to[0]).ends_with(':') ? 1 : 0);
    is_doubtful |= indentation_of(to[1]).size() < needed && !may_stand_further_left(to[1]);
  }
  if (is_doubtful)
    throw Error(
        "old_string leaves out the indentation of its line, so new_string might be indented "
        "wrongly:\n{}\nhint: give every line of both with its full indentation",
        numbered_line_at(text, position));
}

}  // namespace raider
