#include "hunks.h"

#include "common/os/error.h"
#include "common/text/text.h"
#include "lines.h"

namespace raider {
namespace {

/// Copies a text line by line, with the changes of the hunks. Every line ends in a newline.
class Patcher {
 public:
  explicit Patcher(std::string_view text)
      : text_(text), rest_(text), folded_('\n' + folded(text)) {}

  void apply(const Hunk& hunk) {
    bool is_at_heading = false;
    for (const std::string& heading : hunk.headings) is_at_heading = go_to(heading);
    std::string wanted = "\n";
    for (const Hunk::Line& line : hunk.lines)
      if (line.mark != '+') wanted += folded(line.text + '\n');
    if (wanted != "\n")
      keep_until(position_of_lines(wanted, hunk.is_at_end));
    else if (hunk.headings.empty())
      keep_until(folded_.size() - 1);
    else if (is_at_heading)
      result_ += next_line();
    else
      throw Error("it has no line of context to say where it goes");
    for (const Hunk::Line& line : hunk.lines) {
      if (line.mark == '+') result_.append(line.text).append(line_ending());
      if (line.mark == ' ') result_ += next_line();
      if (line.mark == '-') next_line();
    }
  }

  std::string finish() { return std::move(result_.append(rest_)); }

 private:
  std::string_view next_line() {
    const std::string_view line = rest_.substr(0, rest_.find('\n') + 1);
    rest_.remove_prefix(line.size());
    at_ = folded_.find('\n', at_ + 1);
    return line;
  }

  /// That of the line before, or else of the first line.
  [[nodiscard]] std::string_view line_ending() const {
    const std::size_t size =
        rest_.size() < text_.size() ? text_.size() - rest_.size() : text_.find('\n') + 1;
    return text_.substr(0, size).ends_with("\r\n") ? "\r\n" : "\n";
  }

  void keep_until(std::size_t position) {
    while (at_ < position) result_ += next_line();
  }

  /// False for a heading that was passed already, as when several hunks name one function.
  bool go_to(const std::string& heading) {
    const std::string wanted = folded(heading);
    std::size_t found = position_of(folded_, wanted + '\n', at_);
    if (found == nowhere) found = position_of(folded_, wanted, at_);
    if (found != nowhere)
      keep_until(folded_.rfind('\n', found));
    else if (position_of(folded_, wanted) == nowhere)
      throw Error("there is no line '{}'{}", heading, nearest_lines(text_, heading));
    return found != nowhere;
  }

  [[nodiscard]] std::size_t position_of_lines(const std::string& wanted, bool is_at_end) const {
    if (is_at_end && std::string_view(folded_).substr(at_).ends_with(wanted))
      return folded_.size() - wanted.size();
    if (const std::size_t found = position_of(folded_, wanted, at_); found != nowhere) return found;
    if (position_of(folded_, wanted) != nowhere)
      throw Error("its lines come before its @@ line, or before the change ahead of it");
    throw Error("its lines were not found{}", nearest_lines(text_, wanted));
  }

  std::string_view text_;
  std::string_view rest_;
  std::string folded_;
  /// The newline of `folded_` in front of the line that `rest_` starts with.
  std::size_t at_ = 0;
  std::string result_;
};

}  // namespace

std::string apply_hunks(std::string_view text, const std::vector<Hunk>& hunks) {
  const std::string_view ending = contains(text, "\r\n") ? "\r\n" : "\n";
  const bool lacks_newline = !text.empty() && !text.ends_with('\n');
  const std::string whole = fmt::format("{}{}", text, lacks_newline ? ending : "");
  Patcher patcher(whole);
  for (std::size_t number = 0; const Hunk& hunk : hunks) {
    ++number;
    try {
      patcher.apply(hunk);
    } catch (const Error& error) {
      throw Error("change {}: {}", number, error.what());
    }
  }
  std::string result = patcher.finish();
  if (lacks_newline && result.ends_with(ending)) result.erase(result.size() - ending.size());
  return result;
}

}  // namespace raider
