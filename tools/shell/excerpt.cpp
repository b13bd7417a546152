#include "excerpt.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "spool.h"

namespace raider {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t usual_size = 10'000;
constexpr std::size_t error_lines = 12;

/// How compilers, linkers and test runners start a complaint.
constexpr auto error_marks = std::to_array<std::string_view>(
    {"error:", "Error:", "ERROR:", "error[E", "error TS", "error CS", "[ERROR]",
     "Exception:", "undefined reference", "Traceback (most", "panic:", "panicked at",
     "FAIL:", "FAILED", "\nnot ok "});

/// A progress bar draws over itself after each CR: only its last state is worth reading.
std::string last_drawing(std::string_view line) {
  while (true) {
    const std::size_t start = line.rfind('\r') + 1;
    std::string drawing = plain_text(line.substr(start));
    if (!drawing.empty() || start == 0) return drawing;
    line = line.substr(0, start - 1);
  }
}

Lines readable(std::string_view bytes, const std::function<bool(std::string_view)>& keeps,
               std::size_t max_lines = SIZE_MAX) {
  Lines lines;
  while (!bytes.empty() && lines.size() < max_lines) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    std::string line = last_drawing(bytes.substr(0, end));
    if (!keeps || keeps(line)) lines.push_back(std::move(line));
    bytes.remove_prefix(std::min(end + 1, bytes.size()));
  }
  return lines;
}

/// The first lines that fit into `size` characters. A line that would take most of that is cut.
Lines fitting(auto first, const auto& last, std::size_t size) {
  const std::size_t longest = size * 3 / 4;
  Lines lines;
  for (; first != last; ++first) {
    std::string line = *first;
    if (count_characters(line) > longest)
      line = fmt::format("{}[... line cut ...]{}", first_characters(*first, longest / 2),
                         last_characters(*first, longest / 2));
    const std::size_t needed = count_characters(line) + 1;
    if (needed > size) break;
    size -= needed;
    lines.push_back(std::move(line));
  }
  return lines;
}

struct FirstError {
  /// From 0.
  std::size_t line = 0;
  Lines lines;
};

FirstError first_error(std::string_view bytes, std::size_t size) {
  std::size_t first = bytes.size();
  for (const std::string_view mark : error_marks)
    if (const void* found = ::memmem(bytes.data(), first, mark.data(), mark.size()))
      first = static_cast<const char*>(found) - bytes.data() + 1;
  if (first == bytes.size()) return {};
  const std::size_t start = bytes.rfind('\n', first) + 1;
  const Lines lines = readable(bytes.substr(start, 64 * KiB), {}, error_lines);
  return {static_cast<std::size_t>(std::ranges::count(bytes.substr(0, start), '\n')),
          fitting(lines.begin(), lines.end(), size)};
}

std::string gap(std::size_t count, const std::string& remark) {
  if (count == 0) return fmt::format("[{}]", remark);
  return fmt::format("[... {} lines left out. {} ...]", count, remark);
}

}  // namespace

std::size_t excerpt_size(const CallContext& context) {
  return context.result_size(2 * usual_size) / 2;
}

std::string excerpt(const Output& output, const ExcerptOptions& options) {
  Lines lines = readable(output.head, options.keeps);
  const std::size_t head_lines = lines.size();
  std::ranges::move(readable(output.tail, options.keeps), std::back_inserter(lines));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  if (output.tail.empty())
    if (std::string all = join(lines, "\n"); count_characters(all) <= options.size) return all;

  // The line that the head ends in goes on in the tail.
  const std::size_t total =
      lines.size() + output.dropped_lines -
      (output.tail.empty() || output.head.ends_with('\n') || options.keeps ? 0 : 1);
  const std::size_t part = options.size / 6;
  const std::span<const std::string> all = lines;
  const auto head =
      all.first(output.tail.empty() ? all.size() - 1 : std::min(head_lines, all.size()));
  Lines shown = fitting(head.begin(), head.end(), part);
  FirstError error;
  if (!options.keeps)
    error = first_error(options.whole.empty() ? output.head : options.whole, part);
  const auto rest = all.subspan(output.tail.empty() ? shown.size() : head.size());
  Lines end =
      fitting(rest.rbegin(), rest.rend(), options.size - (error.lines.empty() ? part : 2 * part));

  std::size_t done = shown.size();
  const std::size_t end_start = std::max(done, total - std::min(total, end.size()));
  if (!error.lines.empty() && error.line >= done && error.line < end_start) {
    error.lines.resize(std::min(error.lines.size(), end_start - error.line));
    shown.push_back(gap(error.line - done, "The first error:"));
    done = error.line + error.lines.size();
    std::ranges::move(error.lines, std::back_inserter(shown));
  }
  const std::string place = Spool::whereabouts(options.spool);
  shown.push_back(gap(end_start - done, place.empty() ? "The end:" : place));
  std::ranges::move(end.rbegin(), end.rend(), std::back_inserter(shown));
  return join(shown, "\n");
}

}  // namespace raider
