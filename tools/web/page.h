#pragma once

#include <string>

#include "common/net/fetch.h"

namespace raider {

/// The body as UTF-8 text, HTML as Markdown unless `keeps_html`. Throws an Error if it is no text.
std::string page_text(const Fetched& page, bool keeps_html);

}  // namespace raider
