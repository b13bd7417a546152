#include "mend_json.h"

#include <algorithm>
#include <cctype>

#include "common/json/json.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// `rest` follows a backslash.
bool is_escape(std::string_view rest) {
  if (!rest.starts_with('u')) return !rest.empty() && contains("\"\\/bfnrt", rest.substr(0, 1));
  return rest.size() >= 5 && std::ranges::all_of(rest.substr(1, 4), [](unsigned char c) {
           return std::isxdigit(c) != 0;
         });
}

/// `inside` is a string without its quotes.
std::string mended_string(std::string_view inside) {
  // Whoever wrote \d for a regular expression meant no backspace by \b.
  bool is_raw = false;
  for (std::size_t at = inside.find('\\'); at < inside.size(); at = inside.find('\\', at + 2))
    is_raw =
        is_raw || !(is_escape(inside.substr(at + 1)) || inside.substr(at + 1).starts_with('\''));
  std::string mended;
  for (std::size_t at = 0; at < inside.size(); ++at) {
    const std::string_view rest = inside.substr(at + 1);
    if (static_cast<unsigned char>(inside[at]) < ' ')
      mended += fmt::format("\\u{:04x}", static_cast<int>(inside[at]));
    else if (inside[at] != '\\')
      mended += inside[at];
    else if (is_escape(rest) && !(is_raw && (rest[0] == 'b' || rest[0] == 'f')))
      mended += inside.substr(at++, 2);
    else if (!rest.starts_with('\''))
      mended += "\\\\";
  }
  return mended;
}

std::string mended_document(std::string_view text) {
  std::string mended;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      std::size_t end = at + 1;
      while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
      if (end >= text.size()) return std::string(text);
      mended += '"' + mended_string(text.substr(at + 1, end - at - 1)) + '"';
      at = end;
      continue;
    }
    const std::size_t next =
        text[at] == ',' ? text.find_first_not_of(" \t\r\n", at + 1) : text.size();
    if (next >= text.size() || (text[next] != '}' && text[next] != ']')) mended += text[at];
  }
  return mended;
}

}  // namespace

std::string mend_json(std::string_view text) {
  if (const auto valid = Json::try_parse(text)) {
    const auto inner = Json::try_parse(valid->text());
    return inner && inner->is_object() ? valid->text() : std::string(text);
  }
  const std::string_view half = text.substr(0, text.size() / 2);
  const bool is_twice = half.starts_with('{') && half == text.substr(half.size());
  return mended_document(is_twice ? half : text);
}

}  // namespace raider
