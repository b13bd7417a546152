#pragma once

#include <string>
#include <string_view>

namespace raider {

/// The page at `url` for a model to read: its title, its <main> part, then the rest. Links are
/// absolute. Nothing is escaped, so that code and names read as they do in a browser.
std::string html_to_markdown(std::string_view html, const std::string& url);

}  // namespace raider
