#include "telegram/split.h"

#include "common/text/text.h"

namespace raider {
namespace {

std::size_t bytes_within(std::string_view text, std::size_t limit) {
  std::size_t units = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if ((byte & 0xC0) != 0x80) units += byte >= 0xF0 ? 2 : 1;
    if (units > limit) return at;
  }
  return text.size();
}

std::size_t place_to_cut(std::string_view fitting) {
  for (const char mark : {'\n', ' '})
    if (const std::size_t at = fitting.rfind(mark);
        at != std::string_view::npos && at >= fitting.size() / 2)
      return at + 1;
  return fitting.size();
}

}  // namespace

std::vector<std::string> split_message(std::string_view text, std::size_t limit) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    std::size_t size = bytes_within(text, limit);
    if (size < text.size()) size = place_to_cut(text.substr(0, size));
    if (!trim(text.substr(0, size)).empty()) pieces.emplace_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return pieces;
}

}  // namespace raider
