#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace raider {

/// A number is unsigned if it can be, else signed if it can be.
using JsonScalar =
    std::variant<std::nullptr_t, bool, std::uint64_t, std::int64_t, double, std::string_view>;

/// Gets the parts of a JSON text in their order.
class JsonVisitor {
 public:
  virtual void open(bool is_object) = 0;
  virtual void close() = 0;
  virtual void key(std::string_view name) = 0;
  virtual void scalar(const JsonScalar& value) = 0;

 protected:
  ~JsonVisitor() = default;
};

/// Reads JSON without building anything. The strings that `visitor` gets lie in `scratch`.
/// False, perhaps after some parts, for what is not UTF-8, not JSON or deeper than Json::max_depth.
bool scan_json(std::string_view text, std::string& scratch, JsonVisitor& visitor);

}  // namespace raider
