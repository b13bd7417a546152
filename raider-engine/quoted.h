#pragma once

#include <string>
#include <string_view>

#include "common/json.h"

namespace raider {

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
  [[nodiscard]] std::string text() const { return Json::parse(json_).text(); }
  [[nodiscard]] bool empty() const { return json_.size() == 2; }

 private:
  std::string json_ = "\"\"";
};

}  // namespace raider
