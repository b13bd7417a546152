#include "code_samples.h"

#include <algorithm>
#include <utility>

#include "common/text/text.h"

namespace raider {

std::string fence_for(std::string_view code, std::size_t least) {
  std::size_t run = 0;
  for (const char c : code) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string language_of(HtmlNode pre) {
  for (const HtmlNode node : {pre, pre.find(GUMBO_TAG_CODE).value_or(pre)})
    for (const std::string& name : split(node["class"], ' '))
      if (name.starts_with("language-")) return one_line(name.substr(name.find('-') + 1), 30);
  return "";
}

// Sites put variants of an example side by side, and a button that copies it.
std::string code_in(HtmlNode pre) {
  std::string text;
  for (GumboTag last = GUMBO_TAG_LAST; const HtmlNode part : pre.children()) {
    const bool follows_code = std::exchange(last, part.tag()) == GUMBO_TAG_CODE;
    const bool starts_line = last == GUMBO_TAG_DIV || (last == GUMBO_TAG_CODE && follows_code);
    if (starts_line && !text.empty() && text.back() != '\n') text += '\n';
    if (last != GUMBO_TAG_BUTTON) text += part.text();
  }
  return text.erase(text.find_last_not_of(" \t\n") + 1);
}

}  // namespace raider
