#include "markdown_writer.h"

#include <algorithm>
#include <utility>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {

void MarkdownWriter::check_size(std::size_t size) {
  constexpr std::size_t limit = 16 * MiB;
  if (size > limit) throw Error("the page gives more than {} of Markdown", size_text(limit));
}

void MarkdownWriter::text(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty()) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if(text, is_space) - text.begin());
    if (size == 0)
      wants_space_ = true;
    else
      word(text.substr(0, size));
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

void MarkdownWriter::word(std::string_view word) {
  if (breaks_ > 0)
    start_line();
  else if (wants_space_)
    out_ += ' ';
  wants_space_ = false;
  for (Mark& mark : marks_)
    if (!std::exchange(mark.is_written, true)) out_ += mark.before;
  check_size(out_.append(word).size());
}

void MarkdownWriter::lines(std::string_view lines) {
  for (std::size_t start = 0; start <= lines.size();) {
    const std::size_t end = std::min(lines.find('\n', start), lines.size());
    line_break(1);
    start_line();
    check_size(out_.append(lines, start, end - start).size());
    start = end + 1;
  }
  line_break(1);
}

void MarkdownWriter::line_break(int count) {
  std::for_each(marks_.rbegin(), marks_.rend(), [this](Mark& mark) { end(mark); });
  // The first paragraph of an item belongs to its bullet.
  if (indents_.empty() || indents_.back().is_written || breaks_ == 0)
    breaks_ = std::max(breaks_, count);
}

void MarkdownWriter::start_line() {
  if (!out_.empty()) out_ += '\n';
  if (!out_.empty() && breaks_ > 1) {
    for (const Indent& indent : indents_)
      if (indent.is_written) out_ += indent.others;
    while (out_.back() == ' ') out_.pop_back();
    out_ += '\n';
  }
  for (Indent& indent : indents_)
    out_ += std::exchange(indent.is_written, true) ? indent.others : indent.first;
  breaks_ = 0;
}

void MarkdownWriter::open_mark(std::string before, std::string after) {
  marks_.push_back({std::move(before), std::move(after)});
}

void MarkdownWriter::close_mark() {
  end(marks_.back());
  marks_.pop_back();
}

void MarkdownWriter::end(Mark& mark) {
  if (std::exchange(mark.is_written, false)) out_ += mark.after;
}

bool MarkdownWriter::is_in_mark(std::string_view before) const {
  return std::ranges::find(marks_, before, &Mark::before) != marks_.end();
}

void MarkdownWriter::indent(std::string first, std::string others) {
  indents_.push_back({std::move(first), std::move(others)});
}

}  // namespace raider
