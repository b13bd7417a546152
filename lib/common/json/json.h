#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace raider {

/// A JSON value: a handle on nlohmann::json that keeps its header, which takes seconds to
/// compile, out of all other files.
///
/// Copies and children share their data until one of them changes, so both are cheap. Reading
/// is lenient: what is absent or of another type reads as null, empty or the fallback.
class Json {
 public:
  using Member = std::pair<std::string, Json>;
  /// Deeper documents do not parse, so that no recursion can exhaust the stack.
  static constexpr int max_depth = 200;

  Json() = default;
  Json(std::nullptr_t) {}
  Json(std::string text);
  Json(std::string_view text) : Json(std::string(text)) {}
  Json(const char* text) : Json(std::string(text)) {}
  Json(double number);
  template <std::integral Integer>
  Json(Integer value)
      : Json(std::same_as<Integer, bool> ? from_flag(value != Integer{})
                                         : from_integer(static_cast<std::int64_t>(value))) {}
  template <class Item>
  Json(const std::vector<Item>& items) : Json(array()) {
    for (const Item& item : items) push(item);
  }
  template <class Value>
  Json(const std::map<std::string, Value>& members) : Json(object()) {
    for (const auto& [key, value] : members) set(key, value);
  }
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  Json(const Json&) = default;
  Json(Json&&) noexcept = default;
  ~Json() = default;
  // For named values only: `json["a"] = 1` would change a copy, so it must not compile.
  Json& operator=(const Json&) & = default;
  Json& operator=(Json&&) & noexcept = default;

  static Json object(std::initializer_list<Member> members = {});
  static Json array(std::initializer_list<Json> items = {});
  /// Throws an Error that says what is wrong and where, without quoting the text.
  static Json parse(std::string_view text);
  static std::optional<Json> try_parse(std::string_view text);

  /// Compact, keys sorted; bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string dump() const;
  [[nodiscard]] std::string pretty(int indent = 2) const;

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_flag() const;
  [[nodiscard]] bool is_integer() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_object() const;

  Json operator[](std::string_view key) const;
  [[nodiscard]] Json item(std::size_t index) const;
  /// Whether the member exists and is not null.
  [[nodiscard]] bool has(std::string_view key) const { return !(*this)[key].is_null(); }
  /// Counts the items of an array or the members of an object.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] std::vector<Json> items() const;
  [[nodiscard]] std::vector<Member> members() const;

  /// Valid for as long as this value, or the one it was taken from, lives unchanged.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
  [[nodiscard]] double number(double fallback = 0) const;
  [[nodiscard]] bool flag(bool fallback = false) const;
  /// The strings of an array; a lone string is a list of one.
  [[nodiscard]] std::vector<std::string> strings() const;
  /// A member that has to be a string; otherwise throws an Error that names it.
  [[nodiscard]] const std::string& string(std::string_view key) const;

  /// Null turns into an object or array on first use.
  Json& set(std::string_view key, Json value) &;
  /// Leaves the member out if `value` is null, false, "", [] or {}.
  Json& set_if_any(std::string_view key, Json value) &;
  Json& erase(std::string_view key) &;
  Json& push(Json item) &;
  /// Takes over the members of `other`.
  Json& merge(const Json& other) &;

  bool operator==(const Json& other) const;
  bool operator==(const char* other) const { return is_string() && text() == other; }

  /// Gives the value itself to the few files that hand it to another library.
  [[nodiscard]] const nlohmann::json& native() const;
  static Json from_native(nlohmann::json&& value);

 private:
  static Json from_flag(bool value);
  static Json from_integer(std::int64_t value);
  [[nodiscard]] Json child(const nlohmann::json& value) const;
  nlohmann::json& unshared();

  std::shared_ptr<nlohmann::json> value_;
};

}  // namespace raider
