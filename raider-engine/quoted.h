#pragma once

#include <string>
#include <string_view>

#include "common/json/json.h"

namespace raider {

/// A JSON string, object or list without its delimiters, to be spliced into another.
inline std::string_view inside(std::string_view json) {
  return json.size() < 2 ? std::string_view() : json.substr(1, json.size() - 2);
}

/// A text, kept only as its JSON string. Every dialect sends these very bytes, so the history is
/// serialised once and held once.
class Quoted {
 public:
  Quoted() = default;
  /// Anything but a string is the empty text.
  explicit Quoted(const Json& text) : json_(text.is_string() ? text.dump() : "\"\"") {
    json_.shrink_to_fit();
  }

  [[nodiscard]] std::string_view json() const { return json_; }
  [[nodiscard]] std::string_view inside() const { return raider::inside(json_); }
  [[nodiscard]] std::string text() const { return Json::parse(json_).text(); }
  [[nodiscard]] std::size_t size() const { return json_.size() - 2; }
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  std::string json_ = "\"\"";
};

}  // namespace raider
