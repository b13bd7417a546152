#include "markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "code_samples.h"
#include "common/net/url.h"
#include "common/text/text.h"
#include "html.h"
#include "markdown_writer.h"

namespace raider {
namespace {

/// What lies deeper gives only its text.
constexpr int max_depth = 120;
constexpr std::size_t max_link_size = 2 * KiB;

/// The line breaks around an element that has no marks of its own.
int breaks_around(GumboTag tag) {
  static constexpr std::array paragraphs{
      GUMBO_TAG_P,      GUMBO_TAG_SECTION, GUMBO_TAG_ARTICLE, GUMBO_TAG_MAIN,   GUMBO_TAG_HEADER,
      GUMBO_TAG_FOOTER, GUMBO_TAG_NAV,     GUMBO_TAG_ASIDE,   GUMBO_TAG_FIGURE, GUMBO_TAG_DETAILS,
      GUMBO_TAG_DL,     GUMBO_TAG_FORM,    GUMBO_TAG_ADDRESS, GUMBO_TAG_TABLE};
  static constexpr std::array lines{GUMBO_TAG_DIV,        GUMBO_TAG_BR,      GUMBO_TAG_DT,
                                    GUMBO_TAG_DD,         GUMBO_TAG_TR,      GUMBO_TAG_SUMMARY,
                                    GUMBO_TAG_FIGCAPTION, GUMBO_TAG_CAPTION, GUMBO_TAG_CENTER,
                                    GUMBO_TAG_FIELDSET,   GUMBO_TAG_LEGEND};
  if (std::ranges::count(paragraphs, tag) > 0) return 2;
  return std::ranges::count(lines, tag) > 0 ? 1 : 0;
}

bool is_cell(HtmlNode node) { return node.tag() == GUMBO_TAG_TD || node.tag() == GUMBO_TAG_TH; }

/// Its cells hold what does not fit on a line.
bool is_for_layout(HtmlNode table) {
  const auto is_large = [&](HtmlNode node) {
    const GumboTag tag = node.tag();
    return (tag == GUMBO_TAG_TABLE && node != table) || tag == GUMBO_TAG_PRE ||
           (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H3);
  };
  return table["role"] == "presentation" || table.find(is_large);
}

/// Code is taken as a whole, so a part of it cannot be moved.
std::optional<HtmlNode> main_part(HtmlNode root) {
  std::optional<HtmlNode> main;
  root.walk([&](HtmlNode node) {
    if (!main && (node.tag() == GUMBO_TAG_MAIN || node["role"] == "main")) main = node;
    return !main && !node.is_hidden() && node.tag() != GUMBO_TAG_PRE &&
           node.tag() != GUMBO_TAG_CODE;
  });
  return main;
}

class Converter {
 public:
  explicit Converter(std::string base) : base_(std::move(base)) {}

  std::string page(HtmlNode root) {
    const HtmlNode head = root.find(GUMBO_TAG_HEAD).value_or(root);
    if (const auto base = head.find(GUMBO_TAG_BASE)) base_ = resolve_url(base_, (*base)["href"]);
    if (base_.size() > max_link_size) base_.clear();
    if (const auto title = head.find(GUMBO_TAG_TITLE))
      block("Title: ", "", 2, [&] { out_.text(title->text()); });
    const auto main = main_part(root);
    if (main) convert(*main);
    done_ = main;
    block(main ? "---\n\n" : "", "", 2, [&] { convert(root); });
    return out_.result();
  }

 private:
  void convert(HtmlNode node) {
    if (!node.is_element()) return out_.text(node.own_text());
    if (node == done_ || node.is_hidden()) return;
    if (depth_ == max_depth) return out_.text(node.text());
    ++depth_;
    element(node);
    --depth_;
  }

  void content(HtmlNode node) {
    for (const HtmlNode child : node.children()) convert(child);
  }

  void element(HtmlNode node) {
    const GumboTag tag = node.tag();
    const auto inside = [&] { content(node); };
    if (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H6)
      return block(std::string(tag - GUMBO_TAG_H1 + 1, '#') + ' ', "", 2, inside);
    if (tag == GUMBO_TAG_TABLE && !is_for_layout(node)) return table(node);
    switch (tag) {
      case GUMBO_TAG_B:
      case GUMBO_TAG_STRONG: return marked(node, "**", "**");
      case GUMBO_TAG_I:
      case GUMBO_TAG_EM: return marked(node, "*", "*");
      case GUMBO_TAG_S:
      case GUMBO_TAG_DEL: return marked(node, "~~", "~~");
      case GUMBO_TAG_SUP: return marked(node, "^", "");
      case GUMBO_TAG_CODE:
      case GUMBO_TAG_KBD:
      case GUMBO_TAG_TT: return code(node);
      case GUMBO_TAG_A: return link(node);
      case GUMBO_TAG_IMG: return image(node);
      case GUMBO_TAG_PRE: return code_block(node);
      case GUMBO_TAG_UL:
      case GUMBO_TAG_OL: return list(node);
      case GUMBO_TAG_LI:
        return block(number_ ? fmt::format("{}. ", (*number_)++) : "- ", number_ ? "   " : "  ", 1,
                     inside);
      case GUMBO_TAG_BLOCKQUOTE: return block("> ", "> ", 2, inside);
      case GUMBO_TAG_HR: return block("", "", 2, [&] { out_.word("---"); });
      default: return plain(node);
    }
  }

  void plain(HtmlNode node) {
    const int breaks = breaks_around(node.tag());
    if (breaks > 0) out_.line_break(breaks);
    content(node);
    if (breaks > 0) out_.line_break(breaks);
    if (is_cell(node) || node.tag() == GUMBO_TAG_BUTTON) out_.text(" ");
  }

  void block(std::string first, std::string others, int breaks, const std::function<void()>& fill) {
    out_.line_break(breaks);
    out_.indent(std::move(first), std::move(others));
    fill();
    out_.outdent();
    out_.line_break(breaks);
  }

  void marked(HtmlNode node, std::string before, std::string after) {
    if (out_.is_in_mark(before)) return content(node);
    out_.open_mark(std::move(before), std::move(after));
    content(node);
    out_.close_mark();
  }

  /// Empty for one that is of no use to a reader.
  [[nodiscard]] std::string target(std::string_view reference) const {
    reference = trim(reference);
    const std::string start = lower_case(reference.substr(0, 11));
    if (reference.empty() || reference.size() > max_link_size || start.starts_with('#') ||
        start.starts_with("data:") || start == "javascript:")
      return "";
    return resolve_url(base_, reference);
  }

  void link(HtmlNode node) {
    const std::string url = target(node["href"]);
    if (url.empty()) return content(node);
    marked(node, "[", "](" + url + ")");
  }

  void image(HtmlNode node) {
    const std::string words = one_line(node["alt"], 500);
    if (!words.empty()) out_.word(fmt::format("![{}]({})", words, target(node["src"])));
  }

  void code(HtmlNode node) {
    if (node.find(GUMBO_TAG_PRE)) return content(node);
    const std::string text = node.text();
    const std::string fence = fence_for(text, 1);
    const std::string gap = fence.size() > 1 ? " " : "";
    out_.open_mark(fence + gap, gap + fence);
    out_.text(text);
    out_.close_mark();
  }

  void code_block(HtmlNode node) {
    const std::string text = code_in(node);
    if (text.empty()) return;
    const std::string fence = fence_for(text, 3);
    out_.line_break(2);
    out_.lines(fmt::format("{0}{1}\n{2}\n{0}", fence, language_of(node), text));
    out_.line_break(2);
  }

  void list(HtmlNode node) {
    const auto outer = std::exchange(number_, std::nullopt);
    if (node.tag() == GUMBO_TAG_OL)
      number_ = static_cast<std::int32_t>(parse_integer(node["start"]).value_or(1));
    const int breaks = lists_++ > 0 ? 1 : 2;
    out_.line_break(breaks);
    content(node);
    out_.line_break(breaks);
    --lists_;
    number_ = outer;
  }

  std::vector<std::string> cells_of(HtmlNode row) {
    constexpr std::int64_t max_span = 20;
    std::vector<std::string> cells;
    for (const HtmlNode cell : row.children()) {
      if (!is_cell(cell)) continue;
      MarkdownWriter page = std::exchange(out_, {});
      convert(cell);
      const std::string text = std::exchange(out_, std::move(page)).result();
      MarkdownWriter::check_size(set_aside_ += text.size());
      cells.push_back(replace_all(join(split(text, '\n'), " "), "|", "\\|"));
      const std::int64_t span = parse_integer(cell["colspan"]).value_or(1);
      cells.resize(cells.size() + std::clamp<std::int64_t>(span, 1, max_span) - 1);
    }
    return cells;
  }

  void table(HtmlNode node) {
    std::vector<std::vector<std::string>> rows;
    std::size_t columns = 0;
    node.walk([&](HtmlNode part) {
      if (part.tag() == GUMBO_TAG_CAPTION) convert(part);
      if (part.tag() != GUMBO_TAG_TR) return true;
      if (auto cells = cells_of(part); !cells.empty()) {
        columns = std::max(columns, cells.size());
        rows.push_back(std::move(cells));
      }
      return false;
    });
    if (rows.empty()) return;
    rows[0].resize(columns);
    rows.emplace(rows.begin() + 1, columns, "---");
    out_.line_break(2);
    for (const auto& cells : rows) out_.lines("| " + join(cells, " | ") + " |");
    out_.line_break(2);
  }

  std::string base_;
  MarkdownWriter out_;
  /// The part that was put first.
  std::optional<HtmlNode> done_;
  /// Of the next item of an ordered list.
  std::optional<std::int64_t> number_;
  /// The bytes that went into cells.
  std::size_t set_aside_ = 0;
  int depth_ = 0;
  int lists_ = 0;
};

}  // namespace

std::string html_to_markdown(std::string_view html, const std::string& url) {
  return Converter(url).page(HtmlDocument(html).root());
}

}  // namespace raider
