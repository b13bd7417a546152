#include "common/json/json_library.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/json/json.h"
#include "common/os/error.h"

namespace raider {
namespace {

using Native = nlohmann::json;

bool fits_depth(const Native& value, int depth) {
  if (!value.is_structured()) return true;
  return depth > 0 &&
         std::ranges::all_of(value, [&](const auto& item) { return fits_depth(item, depth - 1); });
}

/// The library's message without its code and without the input, which may be huge or secret.
std::string describe(const Native::exception& error) {
  std::string_view text = error.what();
  text = text.substr(0, std::min(text.find("; last read"), text.find(" parsing '")));
  const std::size_t place = text.find("at line ");
  if (place == std::string_view::npos) return std::string(text.substr(text.find("] ") + 2));
  text.remove_prefix(place + 3);
  if (text.starts_with("line 1, ")) text.remove_prefix(8);
  return std::string(text);
}

}  // namespace

Native library_parse(std::string_view text) {
  // The library takes a NUL for the end of input and would ignore what follows.
  if (text.find('\0') != std::string_view::npos) throw Error("not valid JSON (a NUL byte)");
  try {
    Native value = Native::parse(text);
    if (!fits_depth(value, Json::max_depth))
      throw Error("JSON nested deeper than {} levels", Json::max_depth);
    return value;
  } catch (const Native::exception& error) {
    throw Error("not valid JSON ({})", describe(error));
  }
}

std::string library_dump(const Native& value, int indent) {
  return value.dump(indent, ' ', false, Native::error_handler_t::replace);
}

}  // namespace raider
