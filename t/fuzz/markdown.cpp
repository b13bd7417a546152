// A model's text on its way to a terminal.
#include "common/render/markdown.h"

#include <algorithm>

#include "common/render/glyphs.h"
#include "common/text/text.h"
#include "fuzz.h"

namespace raider {
namespace {

bool has_control(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) {
    return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f;
  });
}

std::string render(const std::vector<std::string_view>& pieces, const Terminal& terminal) {
  Markdown markdown;
  std::string rows;
  for (const std::string_view piece : pieces) rows += markdown.add(piece, terminal);
  require(is_utf8(markdown.unfinished(terminal)), "the unfinished rows are UTF-8");
  return rows + markdown.finish(terminal);
}

}  // namespace

void fuzz(std::string_view input) {
  const std::string plain = plain_text(input);
  require(is_utf8(plain) && !has_control(plain), "plain text is UTF-8 without controls");
  require(plain_text(plain) == plain, "plain text stays as it is");
  require(count_characters(one_line(input, 20)) <= 20, "a line is cut to its length");

  Terminal terminal{.can_redraw = true, .columns = 20 + (input.size() % 61)};
  require(!has_control(spelled_out(input, terminal)), "controls are spelled out");
  const std::string rows = render({input}, terminal);
  require(is_utf8(rows) && !has_control(rows), "the rows are UTF-8 without controls");
  terminal.has_color = true;
  require(render(pieces_of(input), terminal) == render({input}, terminal),
          "it does not matter where the bytes are split");
}

}  // namespace raider
