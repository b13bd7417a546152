#include "names.h"

#include <algorithm>
#include <cctype>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_name_size = 64;

}  // namespace

bool is_name(std::string_view text) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
  return !text.empty() && text.size() <= max_name_size && std::ranges::all_of(text, fits) &&
         std::isalpha(text[0]) != 0;
}

std::string base_name_of(std::string_view slot) {
  const std::size_t digits = slot.find_first_not_of("0123456789");
  if (digits > max_name_size || !is_name(slot.substr(digits))) return "";
  return std::string(slot.substr(digits));
}

std::optional<RunId> RunId::parse(std::string_view text) {
  const std::size_t dash = text.rfind('-');
  const std::vector<std::string> numbers = split(text.substr(dash + 1), '.');
  if (numbers.empty()) return std::nullopt;
  RunId id{.slot = std::string(text.substr(0, dash)),
           .seconds = parse_integer(numbers[0]).value_or(0),
           .count = numbers.size() > 1 ? parse_integer(numbers[1]).value_or(0) : 1};
  if (base_name_of(id.slot).empty() || id.text() != text) return std::nullopt;
  return id;
}

std::string RunId::text() const {
  return fmt::format("{}-{}{}", slot, seconds, count == 1 ? "" : '.' + std::to_string(count));
}

}  // namespace raider
