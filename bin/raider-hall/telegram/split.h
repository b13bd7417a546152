#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// Pieces of at most `limit` UTF-16 units, which is how Telegram counts, cut behind a line or a
/// word where one ends in the second half. Blank pieces, which Telegram refuses, are left out.
std::vector<std::string> split_message(std::string_view text, std::size_t limit = 4096);

}  // namespace raider
