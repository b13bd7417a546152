#include <algorithm>
#include <random>

#include "common/render/live_area.h"
#include "common/render/markdown.h"
#include "common/render/markdown_inline.h"
#include "common/render/trace.h"
#include "common/text/text.h"
#include "unit.h"

using namespace raider;

namespace {

Terminal window(std::size_t columns) {
  return {.can_redraw = true, .has_color = true, .columns = columns};
}

std::string render(std::string_view text, std::size_t columns = 80, std::size_t piece = MiB) {
  Markdown markdown;
  std::string rows;
  for (std::size_t at = 0; at < text.size(); at += piece)
    rows += markdown.add(text.substr(at, piece), window(columns));
  return rows + markdown.finish(window(columns));
}

}  // namespace

TEST_CASE("widths follow Unicode, and colours take no room") {
  CHECK(columns_of("a日本😀") == 7);
  CHECK(columns_of("e\u0301→") == 2);
  CHECK(columns_of(window(80).paint(Tone::red, "red")) == 3);
  CHECK(first_glyph("🇩🇪🇫🇷") == "🇩🇪");
  CHECK(fit_line("日本語のファイル", 8) == "日本...");
}

TEST_CASE("a colour goes on in the next row but spares its prefix") {
  CHECK(wrapped("\x1b[31mone two\x1b[0m", 6, {"> ", "| "}) ==
        "> \x1b[31mone\x1b[0m\n| \x1b[31mtwo\x1b[0m\n");
}

TEST_CASE("whatever is invisible is spelled out") {
  CHECK(spelled_out("a\u00a0b\u2028\x7f\U000E0041\u3164é日", {}) ==
        "a<U+00A0>b<U+2028><U+007F><U+E0041><U+3164>é日");
}

TEST_CASE("inline marks are painted, also inside each other") {
  CHECK(paint_markdown("**a `b*` c**", window(80)) ==
        "\x1b[0;1ma \x1b[0;1;36mb*\x1b[0;1m c\x1b[0m");
  CHECK(paint_markdown("*a **b** c*", window(80)) == "\x1b[0;3ma \x1b[0;3;1mb\x1b[0;3m c\x1b[0m");
  CHECK(plain_text(render("[docs](https://example.org) \\*")) == "docs (https://example.org) *\n");
}

TEST_CASE("what only looks like a mark stays") {
  for (const std::string text :
       {"2*3*4 and a * b * c", "src/*.c, lib/*.h", "*.c and *.h", "__init__", "a_b_c _private",
        "call[i](x)", "a `tick", "**open", "#include", "-1"})
    CHECK(render(text) == text + '\n');
}

TEST_CASE("lists hang, and blank lines collapse") {
  CHECK(plain_text(render("\n1. one two three\n  - four five\n\n\n> six seven eight\n\n", 13)) ==
        "1. one two\n   three\n  • four\n    five\n\n│ six seven\n│ eight\n");
}

TEST_CASE("code is kept as it is until its own fence") {
  CHECK(plain_text(render("````sh\n# **not** bold at all\n```\n\n````\n**x**", 13)) ==
        "── sh ──────\n# **not** bold at all\n```\n\n────────────\nx\n");
}

TEST_CASE("a table wraps its cells, and stays text where it cannot fit") {
  const std::string table = "| key | meaning |\n|---|---|\n| a\\|b | one two three |";
  CHECK(plain_text(render(table, 15)) ==
        "key  meaning\n───  ─────────\na|b  one two\n     three\n");
  CHECK(contains(render(table, 8), "| key |"));
}

TEST_CASE("rendering ignores how the text is cut, fits the window and loses no letter") {
  const std::vector<std::string> pieces{"a",   "aaaa ", " ",       "\n",       "**", "*",
                                        "`a`", "_",     "- ",      "> ",       "# ", "|",
                                        "\t",  "日",    "|-|-|\n", "[a](a.a)", "\\", "1. "};
  std::mt19937 random(7);
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    for (int i = 0; i < 40; ++i) text += pieces[random() % pieces.size()];
    text = replace_all(text, "``", "` `");
    const std::size_t columns = 20 + (random() % 40);
    const std::string rows = render(text, columns);
    INFO(text);
    REQUIRE(render(text, columns, 1 + (random() % 5)) == rows);
    REQUIRE(std::ranges::count(rows, 'a') == std::ranges::count(text, 'a'));
    for (const std::string_view row : lines_of(rows)) REQUIRE(columns_of(row) < columns);
  }
}

TEST_CASE("a live area that is taller than the window keeps the cursor's row") {
  LiveArea area;
  const Terminal low{.can_redraw = true, .rows = 3};
  const Frame frame{.rows = {"a", "b", "c", "d"}, .cursor = Frame::Cursor{1, "b"}};
  CHECK(area.draw(frame, low) == "b\nc\x1b[1A\rb");
  CHECK(area.draw(frame, low).empty());
}

TEST_CASE("counts are short") {
  CHECK(count_text(999) == "999");
  CHECK(count_text(12345) == "12.3k");
  CHECK(count_text(128000) == "128k");
  CHECK(count_text(1048576) == "1M");
}

TEST_CASE("of a line that is still arriving, the last 4096 characters are shown") {
  Markdown markdown;
  CHECK(markdown.add("a" + std::string(4095, 'x'), window(80)).empty());
  CHECK(contains(markdown.unfinished(window(80)), "ax"));
  CHECK(markdown.add("z", window(80)).empty());
  CHECK_FALSE(contains(markdown.unfinished(window(80)), "a"));
  CHECK(contains(markdown.unfinished(window(80)), "xz"));
}
