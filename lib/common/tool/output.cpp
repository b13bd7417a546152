#include "common/tool/output.h"

#include <algorithm>
#include <bit>

namespace raider {

void OutputBuffer::append(std::string_view bytes) {
  lines_ += std::ranges::count(bytes, '\n');
  while (!bytes.empty()) {
    const std::size_t at = size_ % half;
    const std::size_t count = bytes.copy((size_ < half ? head_ : ring_).data() + at, half - at);
    size_ += count;
    bytes.remove_prefix(count);
  }
}

Output OutputBuffer::content() const {
  Output output{.head = {head_.data(), std::min(size_, half)}};
  if (size_ > 2 * half) {
    const std::size_t oldest = size_ % half;
    output.tail.append(ring_.data() + oldest, half - oldest).append(ring_.data(), oldest);
    // Half a character at either edge goes with what was dropped.
    output.head.resize(half - unfinished_character(output.head));
    const std::string_view whole = last_characters(output.tail, count_characters(output.tail));
    if (!whole.empty()) output.tail.erase(0, half - whole.size());
    output.dropped_lines =
        lines_ - std::ranges::count(output.head, '\n') - std::ranges::count(output.tail, '\n');
  } else if (size_ > half) {
    output.head.append(ring_.data(), size_ - half);
  }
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
