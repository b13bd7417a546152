#include "edit.h"

#include <algorithm>
#include <vector>

#include "lines.h"
#include "loose_match.h"

namespace raider {
namespace {

/// Looking for what an edit may have meant takes several copies of the text.
constexpr std::size_t max_loosely_matched_size = 8 * MiB;
constexpr std::size_t max_shown_matches = 8;

std::string with_lf(std::string_view text) { return replace_all(text, "\r\n", "\n"); }

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char byte) { return byte >= 0x80; });
}

std::string without_blanks(std::string_view text) {
  std::string bare(text);
  std::erase_if(bare, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return bare;
}

[[noreturn]] void throw_miss(std::string_view text, const Edit& edit) {
  if (!is_utf8(text) && contains(edit.old_text, "\uFFFD"))
    throw Error(
        "old_string was not found: U+FFFD stands for bytes that are not UTF-8\n"
        "hint: match only the text around them");
  const std::string nearest =
      text.size() > max_loosely_matched_size ? "" : nearest_lines(text, edit.old_text);
  const std::string bare = without_blanks(edit.old_text);
  const bool is_near = !bare.empty() && position_of(without_blanks(text), bare) != nowhere;
  const std::size_t done = trim(edit.new_text).empty() ? nowhere : position_of(text, edit.new_text);
  if (!is_near && done != nowhere && position_of(text, edit.new_text, done + 1) == nowhere)
    throw Error("old_string was not found, and new_string is already there, at line {}{}",
                count_newlines(text.substr(0, done)) + 1, nearest);
  throw MissedEdit(
      "old_string was not found{}{}\nhint: copy it exactly from the file, without the line numbers",
      is_near ? "; only whitespace differs" : "", nearest);
}

[[noreturn]] void throw_ambiguous(std::string_view text, std::string_view part, std::size_t count) {
  std::string places;
  std::size_t at = position_of(text, part);
  for (std::size_t n = 0; n < max_shown_matches && at != nowhere; ++n) {
    places += '\n' + numbered_line_at(text, at);
    at = position_of(text, part, std::min(text.find('\n', at), text.size() - 1) + 1);
  }
  throw Error(
      "old_string occurs {} times, at:{}\n"
      "hint: add surrounding lines to pick one, or set replace_all",
      count, places);
}

/// A model that repeats an edit which adds lines would add them twice.
void check_not_made(std::string_view text, std::size_t position, const Edit& edit) {
  const std::size_t lead = position_of(edit.new_text, edit.old_text);
  if (lead > position || text.substr(position - lead, edit.new_text.size()) != edit.new_text)
    return;
  const std::string_view after = text.substr(position - lead + edit.new_text.size());
  const bool ends_line = after.empty() || after[0] == '\n' || edit.new_text.ends_with('\n');
  const auto letters = [](std::string_view part) {
    return std::ranges::count_if(part, [](unsigned char c) { return std::isalnum(c) != 0; });
  };
  if (ends_line && count_newlines(edit.new_text) > count_newlines(edit.old_text) &&
      letters(edit.new_text) > letters(edit.old_text))
    throw Error(
        "new_string is already there, at line {}\n"
        "hint: to add the lines a second time, put the first ones into old_string too",
        count_newlines(text.substr(0, position - lead)) + 1);
}

/// In Shift JIS, GBK and Big5, the second byte of a character may look like ASCII.
void check_legacy_encoding(std::string_view text, const Edit& edit) {
  if (!is_ascii(edit.new_text)) throw Error("the file is not UTF-8, so new_string must be ASCII");
  if (edit.old_text[0] < '0' || edit.new_text.starts_with(edit.old_text[0])) return;
  for (std::size_t at = 0;
       at < text.size() && (at = position_of(text, edit.old_text, at + 1)) != nowhere;)
    if (!is_ascii(text.substr(at - 1, 1)))
      throw Error("the file is not UTF-8, and old_string may start inside a character:\n{}",
                  numbered_line_at(text, at));
}

std::size_t size_after(std::string_view text, const Edit& edit, std::size_t matches) {
  return text.size() - (matches * edit.old_text.size()) + (matches * edit.new_text.size());
}

struct Matches {
  std::size_t first;
  std::size_t count;
};

/// Throws unless the edit can be made.
Matches matches_of(const std::string& text, const Edit& edit) {
  const std::string& part = edit.old_text;
  const std::size_t first = position_of(text, part);
  if (first == nowhere) throw_miss(text, edit);
  std::size_t count = 0;
  for (std::size_t at = first; at != nowhere; at = position_of(text, part, at + part.size()))
    ++count;
  // A second match that overlaps the first leaves as much doubt as any other.
  const std::string_view overlap = std::string_view(text).substr(first + 1, 2 * part.size());
  if (!edit.replace_all && (count > 1 || position_of(overlap, part) != nowhere))
    throw_ambiguous(text, part, std::max<std::size_t>(count, 2));
  if (!edit.replace_all) {
    check_not_made(text, first, edit);
    check_indentation(text, first, edit);
  }
  if (size_after(text, edit, count) > max_changed_size)
    throw Error("the edit would make the file larger than {}", size_text(max_changed_size));
  return {first, count};
}

/// Puts a text with LF together again, each line with the ending that the original had there.
class Rebuilder {
 public:
  Rebuilder(std::string_view original, std::size_t size_with_lf) {
    for (std::size_t at = 0; (at = original.find('\n', at)) != nowhere; ++at)
      had_cr_.push_back(at > 0 && original[at - 1] == '\r');
    text_.reserve(size_with_lf + had_cr_.size());
  }

  void keep(std::string_view piece) { replace(count_newlines(piece), piece); }

  /// `piece` takes the place of text that held `newlines`.
  void replace(std::size_t newlines, std::string_view piece) {
    const std::size_t last = line_ + newlines;
    for (std::size_t end = 0; !had_cr_.empty() && (end = piece.find('\n')) != nowhere;) {
      const bool has_cr = had_cr_[std::min({line_++, last, had_cr_.size() - 1})];
      text_.append(piece.substr(0, end)).append(has_cr ? "\r\n" : "\n");
      piece.remove_prefix(end + 1);
    }
    text_ += piece;
    line_ = last;
  }

  std::string take() { return std::move(text_); }

 private:
  std::vector<bool> had_cr_;
  std::size_t line_ = 0;
  std::string text_;
};

/// `original` tells the line endings; if it is empty, all goes in as it is.
std::size_t replace_matches(std::string& text, const Edit& edit, std::string_view original) {
  const auto [first, count] = matches_of(text, edit);
  if (count == 1 && original.empty()) {
    text.replace(first, edit.old_text.size(), edit.new_text);
    return 1;
  }
  // What both strings start and end with is only context, and keeps its line endings.
  std::string_view from = edit.old_text;
  std::string_view to = edit.new_text;
  const auto lead = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  from.remove_prefix(lead);
  to.remove_prefix(lead);
  for (; !from.empty() && !to.empty() && from.back() == to.back(); to.remove_suffix(1))
    from.remove_suffix(1);

  Rebuilder result(original, size_after(text, edit, count));
  std::size_t done = 0;
  for (std::size_t match = first; match != nowhere;
       match = position_of(text, edit.old_text, match + edit.old_text.size())) {
    result.keep(std::string_view(text).substr(done, match + lead - done));
    result.replace(count_newlines(from), to);
    done = match + lead + from.size();
  }
  result.keep(std::string_view(text).substr(done));
  text = result.take();
  return count;
}

/// The edit itself if nothing else is likely to be meant.
Edit made_exact(const std::string& text, const Edit& edit) {
  if (text.size() > max_loosely_matched_size || position_of(text, edit.old_text) != nowhere)
    return edit;
  std::optional<Edit> exact = exact_edit_for(text, edit);
  if (!exact && edit.old_text.ends_with('\n') && !text.ends_with('\n')) {
    // The model cannot see that the last line has no newline.
    exact = exact_edit_for(text + '\n', edit);
    if (exact) exact->old_text.pop_back();
    if (exact && exact->new_text.ends_with('\n')) exact->new_text.pop_back();
  }
  return exact && exact->old_text != exact->new_text ? *exact : edit;
}

}  // namespace

std::size_t apply_edit(std::string& text, const Edit& edit) {
  if (edit.old_text.empty()) {
    if (!trim(text).empty())
      throw MissedEdit(
          "old_string is empty but the file is not\nhint: give the text that is to be replaced");
    text = edit.new_text;
    return 1;
  }
  if (edit.old_text == edit.new_text) throw Error("old_string and new_string are the same");
  const auto checked = [&](Edit exact) {
    if (!is_utf8(text)) check_legacy_encoding(text, exact);
    return exact;
  };
  const bool is_within_a_line = !contains(edit.old_text, "\n") && !contains(edit.new_text, "\n");
  if ((is_within_a_line || contains(edit.old_text, "\r")) &&
      position_of(text, edit.old_text) != nowhere)
    return replace_matches(text, checked(edit), {});
  if (!contains(text, "\r\n") && !contains(edit.old_text, "\r\n"))
    return replace_matches(text, checked(made_exact(text, edit)), {});
  std::string flat = with_lf(text);
  const Edit flat_edit{with_lf(edit.old_text), with_lf(edit.new_text), edit.replace_all};
  const std::size_t count = replace_matches(flat, checked(made_exact(flat, flat_edit)), text);
  text = std::move(flat);
  return count;
}

std::string with_line_endings_of(std::string_view old_text, std::string_view content) {
  const bool has_only_crlf = contains(old_text, "\r\n") &&
                             old_text.size() - with_lf(old_text).size() == count_newlines(old_text);
  if (!has_only_crlf || contains(content, "\r")) return std::string(content);
  return replace_all(content, "\n", "\r\n");
}

}  // namespace raider
