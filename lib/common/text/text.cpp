#include "common/text/text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

namespace raider {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return value;
}

std::string shift_letters(std::string_view text, char from, char to) {
  std::string shifted(text);
  for (char& c : shifted)
    if (c >= from && c < from + 26) c = static_cast<char>(c - from + to);
  return shifted;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80 || utf8::is_valid(bytes.begin(), bytes.end());
}

std::string to_utf8(std::string bytes) {
  if (is_utf8(bytes)) return bytes;
  bytes += '\n';  // utfcpp throws on a character that the end of input cuts short
  std::string text;
  utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
  text.pop_back();
  return text;
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += starts_character(byte) ? 1 : 0;
  return count;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  if (text.size() <= count) return text;
  for (std::size_t at = 0; at < text.size(); ++at)
    if (starts_character(text[at]) && count-- == 0) return text.substr(0, at);
  return text;
}

std::string_view last_characters(std::string_view text, std::size_t count) {
  std::size_t at = text.size();
  while (at > 0 && count > 0)
    if (starts_character(text[--at])) --count;
  return text.substr(at);
}

std::string cut_middle(std::string_view text, std::size_t count) {
  const std::size_t length = text.size() > count ? count_characters(text) : 0;
  if (length <= count) return std::string(text);
  return fmt::format("{}\n... [{} characters truncated] ...\n{}", first_characters(text, count / 2),
                     length - count, last_characters(text, count - (count / 2)));
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) { return shift_letters(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return shift_letters(text, 'a', 'A'); }

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  result.append(text);
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != &pieces.front()) joined += separator;
    joined += piece;
  }
  return joined;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_among(std::string_view text, const std::vector<std::string>& list) {
  return std::ranges::find(list, text) != list.end();
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
  const auto number = parse_whole<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string size_text(std::size_t bytes) {
  if (bytes < KiB) return fmt::format("{} bytes", bytes);
  double size = static_cast<double>(bytes) / KiB;
  for (const char* unit : {"KiB", "MiB"}) {
    if (size < KiB) return fmt::format("{:g} {}", std::round(size * 10) / 10, unit);
    size /= KiB;
  }
  return fmt::format("{:g} GiB", std::round(size * 10) / 10);
}

}  // namespace raider
