#include "fuzz.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "common/raider/program.h"

namespace raider {

void require(bool holds, const char* property) {
  if (holds) return;
  warn(fmt::format("not true: {}", property));
  std::abort();
}

std::pair<std::string_view, std::string_view> cut_first_line(std::string_view input) {
  const std::size_t end = std::min(input.find('\n'), input.size());
  return {input.substr(0, end), input.substr(std::min(end + 1, input.size()))};
}

std::vector<std::string_view> pieces_of(std::string_view input) {
  std::vector<std::string_view> pieces;
  while (!input.empty()) {
    pieces.push_back(input.substr(0, 1 + (static_cast<unsigned char>(input[0]) % 13)));
    input.remove_prefix(pieces.back().size());
  }
  return pieces;
}

}  // namespace raider

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  raider::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
