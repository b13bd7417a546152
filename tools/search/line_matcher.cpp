#include "line_matcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/os/clock.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_line_characters = 500;
/// A pattern such as `a.*z|a` reads to the end of the text for each of its matches.
constexpr double max_thorough_seconds = 0.5;

std::size_t line_start(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

}  // namespace

LineMatcher::LineMatcher(const GrepQuery& query)
    : query_(query),
      regex_(query.pattern, {.ignore_case = query.ignore_case,
                             .line_anchors = true,
                             .within_lines = !query.multiline,
                             .dot_matches_newline = query.multiline}) {}

/// Of a long line, that is the part around its first match.
std::string LineMatcher::shown(std::string_view line) const {
  const std::string_view whole = line;
  if (line.size() > max_line_characters && count_characters(line) > max_line_characters) {
    const std::string_view before =
        line.substr(0, regex_.find(line).value_or(line).data() - line.data());
    line.remove_prefix(before.size() - last_characters(before, max_line_characters / 4).size());
    line = first_characters(line, max_line_characters);
  }
  std::string text = fmt::format("{}{}{}", line.begin() > whole.begin() ? "[line cut] " : "", line,
                                 line.end() < whole.end() ? " [line cut]" : "");
  std::ranges::replace(text, '\0', ' ');
  return text;
}

/// The first match within the shortest stretch from `from` on that has one.
std::optional<std::string_view> LineMatcher::find_nearby(std::string_view text,
                                                         std::size_t from) const {
  for (std::size_t size = 128;; size *= 2) {
    const std::string_view near = text.substr(0, from + size);
    const auto match = regex_.find(near, from);
    if (near.size() == text.size() || (match && match->end() < near.end())) return match;
  }
}

std::vector<std::size_t> LineMatcher::matching_lines(std::string_view text,
                                                     std::size_t limit) const {
  if (!prefilter_.may_match(text)) return {};
  std::vector<std::size_t> starts;
  const double deadline = query_.multiline ? steady_seconds() + max_thorough_seconds : 0;
  std::size_t unlisted = 0;  // where the first line after those in `starts` begins
  for (std::size_t from = 0; unlisted < text.size() && starts.size() < limit;) {
    const bool hurries = query_.multiline && steady_seconds() > deadline;
    has_hurried_ |= hurries;
    const auto match = hurries ? find_nearby(text, from) : regex_.find(text, from);
    if (!match) break;
    const auto first = static_cast<std::size_t>(match->data() - text.data());
    const std::size_t last = first + std::max<std::size_t>(match->size(), 1) - 1;
    if (first >= unlisted) unlisted = line_start(text, first);
    for (; unlisted <= last && unlisted < text.size() && starts.size() < limit;
         unlisted = line_end(text, unlisted) + 1)
      starts.push_back(unlisted);
    // A match across lines may start on the line where the last one ended.
    from = query_.multiline ? last + 1 : unlisted;
  }
  return starts;
}

std::vector<std::string> LineMatcher::excerpt(std::string_view name, std::string_view text) const {
  const std::size_t limit = query_.lines_needed();
  const std::vector<std::size_t> matches = matching_lines(text, limit);
  std::vector<std::string> lines;
  std::size_t at = 0;
  std::size_t number = 1;
  const auto print_line = [&](char separator) {
    const std::size_t end = line_end(text, at);
    const std::string place = query_.numbered ? fmt::format("{}{}", number, separator) : "";
    lines.push_back(
        fmt::format("{}{}{}{}", name, separator, place, shown(text.substr(at, end - at))));
    at = end + 1;
    ++number;
  };
  for (std::size_t i = 0; i < matches.size() && lines.size() < limit; ++i) {
    std::size_t start = matches[i];
    for (std::size_t n = 0; n < query_.before && start > at; ++n)
      start = line_start(text, start - 1);
    if (start > at && i > 0 && query_.before + query_.after > 0) lines.emplace_back("--");
    number += std::ranges::count(text.substr(at, start - at), '\n');
    at = start;
    while (at < matches[i] && lines.size() < limit) print_line('-');
    if (at == matches[i]) print_line(':');
    const std::size_t next = i + 1 < matches.size() ? matches[i + 1] : text.size();
    for (std::size_t n = 0; n < query_.after && at < next && lines.size() < limit; ++n)
      print_line('-');
  }
  return lines;
}

}  // namespace raider
