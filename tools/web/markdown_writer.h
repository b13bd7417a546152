#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// Lays out Markdown. Spaces, breaks, bullets and marks wait for the next word, so an element
/// without text leaves no trace.
class MarkdownWriter {
 public:
  /// Writes running text, whose white space collapses.
  void text(std::string_view text);
  /// Kept as it is.
  void word(std::string_view word);
  /// Kept as they are, each on a line of its own.
  void lines(std::string_view lines);
  /// 1 ends the line, 2 the paragraph.
  void line_break(int count);

  /// A pair such as "**" around what follows; it is closed and reopened at every break.
  void open_mark(std::string before, std::string after);
  void close_mark();
  [[nodiscard]] bool is_in_mark(std::string_view before) const;

  /// What the first of the following lines starts with, and what the others do.
  void indent(std::string first, std::string others);
  void outdent() { indents_.pop_back(); }

  [[nodiscard]] const std::string& result() const { return out_; }
  /// Throws an Error past the limit. Links and indents repeat themselves, so a small page could
  /// otherwise give gigabytes.
  static void check_size(std::size_t size);

 private:
  struct Mark {
    std::string before;
    std::string after;
    bool is_written = false;
  };
  struct Indent {
    std::string first;
    std::string others;
    bool is_written = false;
  };

  void start_line();
  void end(Mark& mark);

  std::string out_;
  std::vector<Mark> marks_;
  std::vector<Indent> indents_;
  int breaks_ = 1;
  bool wants_space_ = false;
};

}  // namespace raider
