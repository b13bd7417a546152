#include "common/render/glyphs.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

namespace raider {
namespace {

constexpr int emoji_selector = 0xFE0F;

struct Character {
  int code = 0xFFFD;
  std::size_t size = 1;
};

Character first_character(std::string_view text) {
  int code = 0;
  const auto size = ::utf8proc_iterate(reinterpret_cast<const unsigned char*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  return size > 0 ? Character{code, static_cast<std::size_t>(size)} : Character{};
}

std::size_t color_code_size(std::string_view text) {
  return text.starts_with("\x1b[") ? std::min(text.find('m'), text.size() - 1) + 1 : 0;
}

bool is_hidden(int code) {
  if (code == ' ' || code == '\n' || code == '\t') return false;
  constexpr int blank_braille = 0x2800;
  const utf8proc_property_t& property = *::utf8proc_get_property(code);
  // The categories from Zs on are the separators, controls, formats and private characters.
  return property.ignorable != 0 || property.category == UTF8PROC_CATEGORY_CN ||
         property.category >= UTF8PROC_CATEGORY_ZS || code == blank_braille;
}

std::string mark_for(int code) {
  if (code == '\r') return "<CR>";
  return code == '\x1b' ? "<ESC>" : fmt::format("<U+{:04X}>", code);
}

}  // namespace

std::string_view first_glyph(std::string_view text) {
  if (text.size() < 2) return text;
  if (((text[0] | text[1]) & 0x80) == 0 && text[0] != '\x1b') return text.substr(0, 1);
  if (const std::size_t size = color_code_size(text)) return text.substr(0, size);
  Character last = first_character(text);
  std::size_t size = last.size;
  for (int state = 0; size < text.size(); size += last.size) {
    const Character next = first_character(text.substr(size));
    if (::utf8proc_grapheme_break_stateful(last.code, next.code, &state)) break;
    last = next;
  }
  return text.substr(0, size);
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    if (text[0] >= ' ' && text[0] <= '~') {
      ++columns;
      text.remove_prefix(1);
      continue;
    }
    std::size_t size = color_code_size(text);
    if (size == 0) {
      const Character character = first_character(text);
      columns += character.code == emoji_selector ? 1 : ::utf8proc_charwidth(character.code);
      size = character.size;
    }
    text.remove_prefix(size);
  }
  return columns;
}

std::string spelled_out(std::string_view bytes, const Terminal& terminal, Tone tone) {
  std::string shown;
  std::size_t start = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const Character character = first_character(bytes.substr(at));
    if (is_hidden(character.code) || character.code == Character{}.code) {
      shown += terminal.paint(tone, bytes.substr(start, at - start));
      shown += terminal.paint(Tone::reverse, mark_for(character.code));
      start = at + character.size;
    }
    at += character.size;
  }
  return shown + terminal.paint(tone, bytes.substr(start));
}

}  // namespace raider
