#pragma once

#include "html.h"

namespace raider {

/// At least that many backticks, and more than any run of them in `code`.
std::string fence_for(std::string_view code, std::size_t least);

/// Returns the language of a <pre>, or nothing if no class names it.
std::string language_of(HtmlNode pre);

/// The text of a <pre>, without white space at its end.
std::string code_in(HtmlNode pre);

}  // namespace raider
