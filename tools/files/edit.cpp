#include "edit.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// In linear time, which string_view::find does not promise.
std::size_t position_of(std::string_view text, std::string_view part, std::size_t from = 0) {
  const void* found = ::memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? nowhere : static_cast<const char*>(found) - text.data();
}

std::string with_lf(std::string_view text) { return replace_all(text, "\r\n", "\n"); }

std::size_t count_newlines(std::string_view text) { return std::ranges::count(text, '\n'); }

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text;
}

[[noreturn]] void throw_miss(const std::string& text, const std::string& old_text) {
  const std::string bare = without_blanks(old_text);
  if (!bare.empty() && position_of(without_blanks(text), bare) != nowhere)
    throw Error(
        "old_string was not found; only whitespace differs\n"
        "hint: copy the tabs, spaces and line breaks exactly as the file has them");
  if (!is_utf8(text) && contains(old_text, "\uFFFD"))
    throw Error(
        "old_string was not found: U+FFFD stands for bytes that are not UTF-8\n"
        "hint: match only the text around them");
  throw Error("old_string was not found\nhint: copy it from the file, without the line numbers");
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
  if (first == nowhere) throw_miss(text, part);
  std::size_t count = 0;
  for (std::size_t at = first; at != nowhere; at = position_of(text, part, at + part.size()))
    ++count;
  // A second match that overlaps the first leaves as much doubt as any other.
  const std::string_view overlap = std::string_view(text).substr(first + 1, 2 * part.size());
  if (!edit.replace_all && (count > 1 || position_of(overlap, part) != nowhere))
    throw Error(
        "old_string occurs {} times\nhint: add surrounding lines to pick one, or set replace_all",
        std::max<std::size_t>(count, 2));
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

}  // namespace

std::size_t apply_edit(std::string& text, const Edit& edit) {
  if (edit.old_text.empty()) {
    if (!trim(text).empty())
      throw Error(
          "old_string is empty but the file is not\nhint: write_file replaces a whole file");
    text = edit.new_text;
    return 1;
  }
  if (edit.old_text == edit.new_text) throw Error("old_string and new_string are the same");
  if (count_characters(edit.new_text) != edit.new_text.size() && !is_utf8(text))
    throw Error("the file is not UTF-8, so new_string must be ASCII");
  const bool spells_cr =
      contains(edit.old_text, "\r") && position_of(text, edit.old_text) != nowhere;
  const bool is_within_a_line = !contains(edit.old_text, "\n") && !contains(edit.new_text, "\n");
  if (spells_cr || is_within_a_line ||
      (!contains(text, "\r\n") && !contains(edit.old_text, "\r\n")))
    return replace_matches(text, edit, {});
  std::string flat = with_lf(text);
  const std::size_t count = replace_matches(
      flat, {with_lf(edit.old_text), with_lf(edit.new_text), edit.replace_all}, text);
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
