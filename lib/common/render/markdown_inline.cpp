#include "common/render/markdown_inline.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t none = std::string_view::npos;
/// How far a closing mark is looked for, which keeps the time linear.
constexpr std::size_t reach = 1000;

struct Emphasis {
  std::string_view mark;
  std::string_view style;
};

// No "__": in a programmer's text that is __init__.
constexpr std::array<Emphasis, 5> emphases{
    {{"***", ";1;3"}, {"**", ";1"}, {"*", ";3"}, {"_", ";3"}, {"~~", ";9"}}};

std::size_t run_of(std::string_view text) {
  return std::min(text.find_first_not_of(text.front()), text.size());
}

/// With its backticks; 0 if it is never closed.
std::size_t code_span_size(std::string_view text) {
  const std::size_t ticks = run_of(text);
  for (std::size_t at = text.find('`', ticks); at != none;) {
    const std::size_t run = run_of(text.substr(at));
    if (run == ticks) return at + run;
    at = text.find('`', at + run);
  }
  return 0;
}

/// Stricter than CommonMark, so that `2*3*4` and `src/*.c` keep their stars.
bool may_open_after(char before) {
  return (before & 0x80) != 0 || contains(" \t([\"'*_~", std::string_view(&before, 1));
}

std::size_t closing_of(std::string_view text, std::string_view mark) {
  if (run_of(text) != mark.size() || text.substr(mark.size()).starts_with(' ')) return none;
  for (std::size_t at = mark.size(); at < text.size();) {
    const std::string_view rest = text.substr(at);
    const std::size_t run = run_of(rest);
    const bool ends_word =
        run == rest.size() || std::isalnum(static_cast<unsigned char>(rest[run])) == 0;
    if (rest.starts_with(mark) && run != mark.size() * 2 && text[at - 1] != ' ' && ends_word)
      return at + run - mark.size();
    at += rest.front() == '`' ? std::max(code_span_size(rest), run) : run;
  }
  return none;
}

class Painter {
 public:
  /// A style is a list of SGR parameters, each after a semicolon.
  void paint(std::string_view text, const std::string& style) {
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view rest = text.substr(at, reach);
      std::size_t taken = 0;
      if (rest.front() == '`')
        taken = code(rest, style);
      else if (rest.front() == '[')
        taken = link(rest, style);
      else if (rest.size() > 1 && rest[0] == '\\' && contains("*_`|", rest.substr(1, 1)))
        taken = 1 + put(rest.substr(1, 1), style);
      else if (at == 0 || may_open_after(text[at - 1]))
        taken = emphasis(rest, style);
      at += taken > 0 ? taken : put(rest.substr(0, run_of(rest)), style);
    }
  }

  std::string finish() {
    put("", "");
    return std::move(painted_);
  }

 private:
  std::size_t put(std::string_view text, const std::string& style) {
    if (style != style_) painted_ += fmt::format("\x1b[0{}m", style);
    style_ = style;
    painted_ += text;
    return text.size();
  }

  std::size_t code(std::string_view text, const std::string& style) {
    const std::size_t size = code_span_size(text);
    if (size > 0) put(text.substr(run_of(text), size - (2 * run_of(text))), style + ";36");
    return size;
  }

  /// The address is always shown, and `table[i](x)` is no link.
  std::size_t link(std::string_view text, const std::string& style) {
    const std::size_t middle = text.find_first_of("[]", 1);
    if (middle == none || !text.substr(middle).starts_with("](")) return 0;
    const std::size_t end = text.find_first_of(" )", middle);
    if (end == none || text[end] != ')') return 0;
    const std::string_view label = text.substr(1, middle - 1);
    const std::string_view address = text.substr(middle + 2, end - middle - 2);
    if (address.find_first_of("/.#") == none) return 0;
    paint(label, style + ";4");
    if (label != address) put(fmt::format(" ({})", address), ";2");
    return end + 1;
  }

  std::size_t emphasis(std::string_view text, const std::string& style) {
    for (const auto& [mark, added] : emphases) {
      if (!text.starts_with(mark)) continue;
      const std::size_t end = closing_of(text, mark);
      if (end == none) return 0;
      paint(text.substr(mark.size(), end - mark.size()), style + std::string(added));
      return end + mark.size();
    }
    return 0;
  }

  std::string painted_;
  std::string style_;
};

}  // namespace

std::string paint_markdown(std::string_view line, const Terminal& terminal, Tone tone) {
  if (!terminal.has_color) return std::string(line);
  Painter painter;
  painter.paint(line, tone == Tone::plain ? "" : fmt::format(";{}", static_cast<int>(tone)));
  return painter.finish();
}

}  // namespace raider
