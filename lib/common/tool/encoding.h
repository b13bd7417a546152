#pragma once

#include <string>
#include <string_view>

namespace raider {

/// What a file's byte order mark says. Without one, the bytes are taken as they are.
enum class Encoding { unmarked, utf8, utf16le, utf16be };

Encoding encoding_of(std::string_view bytes);
bool is_utf16(Encoding encoding);
/// Whether a decoded text has a NUL near its start.
bool is_binary(std::string_view text);

/// Without the mark, and UTF-16 as UTF-8. Throws where `encode` would not give the bytes back.
std::string decode(std::string_view bytes);
std::string encode(std::string_view text, Encoding encoding);

}  // namespace raider
