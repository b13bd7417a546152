#include "common/tool/output.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace raider {
namespace {

constexpr std::size_t max_characters = 30'000;

/// A progress bar draws over itself after each CR: only its last state is worth reading.
std::string last_drawing(std::string_view line) {
  while (true) {
    const std::size_t start = line.rfind('\r') + 1;
    std::string drawing = plain_text(line.substr(start));
    if (!drawing.empty() || start == 0) return drawing;
    line = line.substr(0, start - 1);
  }
}

std::string readable(std::string_view bytes, const std::function<bool(std::string_view)>& keeps) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    const std::string line = last_drawing(bytes.substr(0, end));
    if (!keeps || keeps(line)) text.append(line) += '\n';
    bytes.remove_prefix(std::min(end + 1, bytes.size()));
  }
  text.resize(text.find_last_not_of('\n') + 1);
  return text;
}

}  // namespace

std::string Output::text(const std::function<bool(std::string_view)>& keeps) const {
  const std::string start = readable(head, keeps);
  if (tail.empty()) return cut_middle(start, max_characters);
  const std::string end = readable(tail, keeps);
  const std::string_view first = first_characters(start, max_characters / 2);
  const std::string_view last = last_characters(end, max_characters / 2);
  const std::size_t cut = dropped_characters + count_characters(start) - count_characters(first) +
                          count_characters(end) - count_characters(last);
  return fmt::format("{}\n... [{} characters truncated] ...\n{}", first, cut, last);
}

void OutputBuffer::append(std::string_view bytes) {
  characters_ += count_characters(bytes);
  while (!bytes.empty()) {
    const std::size_t at = size_ % half;
    const std::size_t count = bytes.copy((size_ < half ? head_ : ring_).data() + at, half - at);
    size_ += count;
    bytes.remove_prefix(count);
  }
}

Output OutputBuffer::take() {
  Output output{.head = {head_.data(), std::min(size_, half)}};
  if (size_ > 2 * half) {
    const std::size_t oldest = size_ % half;
    output.tail.append(ring_.data() + oldest, half - oldest).append(ring_.data(), oldest);
    // Half a character at either edge goes with what was dropped.
    output.head.resize(half - unfinished_character(output.head));
    const std::string_view whole = last_characters(output.tail, count_characters(output.tail));
    if (!whole.empty()) output.tail.erase(0, half - whole.size());
    output.dropped_characters =
        characters_ - count_characters(output.head) - count_characters(output.tail);
  } else if (size_ > half) {
    output.head.append(ring_.data(), size_ - half);
  }
  size_ = characters_ = 0;
  return output;
}

std::size_t unfinished_character(std::string_view bytes) {
  for (std::size_t have = 1; have <= std::min<std::size_t>(3, bytes.size()); ++have) {
    const auto needs = static_cast<std::size_t>(
        std::countl_one(static_cast<unsigned char>(bytes[bytes.size() - have])));
    if (needs != 1) return needs > have ? have : 0;
  }
  return 0;
}

}  // namespace raider
