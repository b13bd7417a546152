#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raider {

inline constexpr std::size_t KiB = 1024;
inline constexpr std::size_t MiB = 1024 * KiB;

bool is_utf8(std::string_view bytes);
/// Replaces whatever is not UTF-8 with U+FFFD.
std::string to_utf8(std::string bytes);
std::string_view without_bom(std::string_view text);

/// "Characters" are code points. A cut never lands inside one.
std::size_t count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);
std::string_view last_characters(std::string_view text, std::size_t count);
/// Head and tail around a note on how much was left out, if `text` is longer than `count`.
std::string cut_middle(std::string_view text, std::size_t count);

/// Valid UTF-8 that is safe on a terminal: escape sequences, bidirectional overrides and all
/// control characters but newline and tab are gone.
std::string plain_text(std::string_view bytes);
/// Plain text with its white space collapsed, at most `count` characters including "...".
std::string one_line(std::string_view bytes, std::size_t count);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// The pieces between separators, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
bool contains(std::string_view text, std::string_view part);
bool is_among(std::string_view text, const std::vector<std::string>& list);

/// These give no value unless the whole text is one finite number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// Writes a size for people: "512 bytes", "64 KiB", "1.5 MiB".
std::string size_text(std::size_t bytes);

}  // namespace raider
