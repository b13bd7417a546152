#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

inline constexpr std::size_t nowhere = std::string_view::npos;

/// Finds `part` as string_view::find does, but in linear time.
std::size_t position_of(std::string_view text, std::string_view part, std::size_t from = 0);
std::size_t count_newlines(std::string_view text);
/// The pieces between the newlines, empty ones too. There is one more of them than newlines.
std::vector<std::string_view> lines_of(std::string_view text);
/// The spaces and tabs at the start.
std::string_view indentation_of(std::string_view line);

/// The text without the differences that a model does not see or cannot type: blanks and CR before
/// a newline are gone, and typographic quotes, dashes and spaces are ASCII. Every newline stays.
std::string folded(std::string_view text);
/// How many bytes at the start of `text` make the first `size` bytes of `folded(text)`.
std::size_t unfolded_size(std::string_view text, std::size_t size);

/// The lines of `text` that look most like `wanted`, as a paragraph for an error message. It is
/// empty if none do.
std::string nearest_lines(std::string_view text, std::string_view wanted);
/// The whole line around a position, behind its number.
std::string numbered_line_at(std::string_view text, std::size_t position);

}  // namespace raider
