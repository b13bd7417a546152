#include "lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_shown_lines = 20;
constexpr std::size_t max_shown_characters = 300;

struct LookAlike {
  char plain;
  std::string_view others;
};

constexpr std::array look_alikes{
    LookAlike{'\'', "\u2018\u2019\u201A\u201B"}, LookAlike{'"', "\u201C\u201D\u201E\u201F"},
    LookAlike{'-', "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"},
    LookAlike{' ', "\u00A0\u2002\u2003\u2007\u2008\u2009\u200A\u202F\u3000"}};

/// The first byte of the folded text, and how many bytes of `text` it stands for.
std::pair<char, std::size_t> first_folded(std::string_view text) {
  if (text[0] != '\xC2' && text[0] != '\xE2' && text[0] != '\xE3') return {text[0], 1};
  const std::size_t size = text[0] == '\xC2' ? 2 : 3;
  for (const auto& [plain, others] : look_alikes)
    if (text.size() >= size && contains(others, text.substr(0, size))) return {plain, size};
  return {text[0], 1};
}

/// Folds until there are `size` bytes, and removes from `text` what that took.
std::string fold_start(std::string_view& text, std::size_t size) {
  std::string result;
  while (!text.empty() && result.size() < size) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = text.substr(0, end);
    if (end < text.size()) line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    std::size_t at = 0;
    while (at < line.size() && result.size() < size) {
      const auto [byte, taken] = first_folded(line.substr(at));
      result += byte;
      at += taken;
    }
    if (result.size() < size && end < text.size()) {
      result += '\n';
      at = end + 1;
    }
    text.remove_prefix(at);
  }
  return result;
}

std::string numbered(std::size_t number, std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::string_view start = first_characters(line, max_shown_characters);
  return fmt::format("{}\t{}{}", number, to_utf8(std::string(start)),
                     start.size() < line.size() ? "... [truncated]" : "");
}

/// The runs of three bytes in the lines of a text.
class Trigrams {
 public:
  explicit Trigrams(const std::vector<std::string_view>& lines) {
    for (const std::string_view line : lines)
      for_each(line, [&](std::size_t trigram) { known_.set(trigram); });
  }

  /// Positive if more than a quarter of the line's are among these.
  [[nodiscard]] std::int64_t score(std::string_view line) const {
    std::int64_t sum = 0;
    for_each(line, [&](std::size_t trigram) { sum += known_[trigram] ? 3 : -1; });
    return sum;
  }

 private:
  static constexpr std::size_t size = 65521;

  static void for_each(std::string_view line, const auto& take) {
    line = trim(line);
    for (std::size_t window = 0, count = 0; const char byte : line) {
      window = ((window << 8U) | static_cast<unsigned char>(byte)) & 0xFFFFFFU;
      if (++count >= 3) take(window % size);
    }
  }

  std::bitset<size> known_;
};

}  // namespace

std::size_t position_of(std::string_view text, std::string_view part, std::size_t from) {
  const void* found = ::memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? nowhere : static_cast<const char*>(found) - text.data();
}

std::size_t count_newlines(std::string_view text) { return std::ranges::count(text, '\n'); }

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; (end = text.find('\n')) != nowhere; text.remove_prefix(end + 1))
    lines.push_back(text.substr(0, end));
  lines.push_back(text);
  return lines;
}

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string folded(std::string_view text) { return fold_start(text, nowhere); }

std::size_t unfolded_size(std::string_view text, std::size_t size) {
  std::string_view rest = text;
  fold_start(rest, size);
  return text.size() - rest.size();
}

std::string nearest_lines(std::string_view text, std::string_view wanted) {
  const std::vector<std::string_view> lines = lines_of(text);
  const std::vector<std::string_view> goal = lines_of(trim(wanted));
  const Trigrams trigrams(goal);
  const std::size_t count = std::min(goal.size(), lines.size());
  std::int64_t best = 0;
  std::size_t first = 0;
  std::int64_t sum = 0;
  for (std::size_t last = 0; last < lines.size(); ++last) {
    sum += trigrams.score(lines[last]) - (last >= count ? trigrams.score(lines[last - count]) : 0);
    if (last + 1 < count || sum <= best) continue;
    best = sum;
    first = last + 1 - count;
  }
  if (best == 0) return "";

  // Of a long stretch, the place where it starts to differ is what helps.
  std::size_t same = 0;
  while (same + max_shown_lines < count && trim(lines[first + same + 2]) == trim(goal[same + 2]))
    ++same;
  std::string shown = "\nThe nearest lines are:";
  for (std::size_t i = first + same; i < first + std::min(count, same + max_shown_lines); ++i)
    shown += '\n' + numbered(i + 1, lines[i]);
  return shown;
}

std::string numbered_line_at(std::string_view text, std::size_t position) {
  const std::string_view before = text.substr(0, position);
  const std::string_view rest = text.substr(before.rfind('\n') + 1);
  return numbered(count_newlines(before) + 1, rest.substr(0, rest.find('\n')));
}

}  // namespace raider
