#include "common/json/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "common/os/error.h"

namespace raider {

Json::Json(std::string text) : Json(from_native(std::move(text))) {}
Json::Json(double number) : Json(from_native(number)) {}
Json Json::from_flag(bool value) { return from_native(value); }
Json Json::from_integer(std::int64_t value) { return from_native(value); }

Json Json::from_native(nlohmann::json&& value) {
  Json json;
  json.value_ = std::make_shared<nlohmann::json>(std::move(value));
  return json;
}

Json Json::object(std::initializer_list<Member> members) {
  Json json = from_native(nlohmann::json::object());
  for (const auto& [key, value] : members) (*json.value_)[key] = value.native();
  return json;
}

Json Json::array(std::initializer_list<Json> items) {
  Json json = from_native(nlohmann::json::array());
  for (const Json& item : items) json.value_->push_back(item.native());
  return json;
}

bool Json::is_null() const { return native().is_null(); }
bool Json::is_flag() const { return native().is_boolean(); }
bool Json::is_integer() const { return native().is_number_integer(); }
bool Json::is_number() const { return native().is_number(); }
bool Json::is_string() const { return native().is_string(); }
bool Json::is_array() const { return native().is_array(); }
bool Json::is_object() const { return native().is_object(); }

Json Json::operator[](std::string_view key) const {
  const auto found = native().find(key);
  return found == native().end() ? Json() : child(*found);
}

Json Json::item(std::size_t index) const {
  return is_array() && index < size() ? child(native()[index]) : Json();
}

std::size_t Json::size() const { return native().is_structured() ? native().size() : 0; }

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  if (is_array())
    for (const auto& item : native()) all.push_back(child(item));
  return all;
}

std::vector<Json::Member> Json::members() const {
  std::vector<Member> all;
  if (is_object())
    for (const auto& [key, value] : native().get_ref<const nlohmann::json::object_t&>())
      all.emplace_back(key, child(value));
  return all;
}

const std::string& Json::text() const {
  static const std::string none;
  return is_string() ? native().get_ref<const std::string&>() : none;
}

std::int64_t Json::integer(std::int64_t fallback) const {
  if (!is_number()) return fallback;
  if (std::abs(number()) >= 0x1p63) return number() < 0 ? INT64_MIN : INT64_MAX;
  return native().get<std::int64_t>();
}

double Json::number(double fallback) const {
  return is_number() ? native().get<double>() : fallback;
}

bool Json::flag(bool fallback) const { return is_flag() ? native().get<bool>() : fallback; }

std::vector<std::string> Json::strings() const {
  if (is_string()) return {text()};
  std::vector<std::string> all;
  for (const Json& item : items())
    if (item.is_string()) all.push_back(item.text());
  return all;
}

const std::string& Json::string(std::string_view key) const {
  const auto found = native().find(key);
  if (found == native().end()) throw Error("'{}' is missing", key);
  if (!found->is_string()) throw Error("'{}' must be a string, not {}", key, found->type_name());
  return found->get_ref<const std::string&>();
}

Json& Json::set(std::string_view key, Json value) & {
  nlohmann::json taken = std::move(value.unshared());
  value.value_.reset();  // it may be a child of ours, which would force a copy of all
  unshared()[std::string(key)] = std::move(taken);
  return *this;
}

Json& Json::set_if_any(std::string_view key, Json value) & {
  const bool is_any = value.is_number() || value.flag() || !value.text().empty() || !value.empty();
  return is_any ? set(key, std::move(value)) : *this;
}

Json& Json::erase(std::string_view key) & {
  if (native().contains(key)) unshared().erase(std::string(key));
  return *this;
}

Json& Json::push(Json item) & {
  nlohmann::json taken = std::move(item.unshared());
  unshared().push_back(std::move(taken));
  return *this;
}

Json& Json::merge(const Json& other) & {
  for (auto& [key, value] : other.members()) set(key, std::move(value));
  return *this;
}

bool Json::operator==(const Json& other) const { return native() == other.native(); }

const nlohmann::json& Json::native() const {
  static const nlohmann::json null;
  return value_ ? *value_ : null;
}

Json Json::child(const nlohmann::json& value) const {
  Json json;
  json.value_ = std::const_pointer_cast<nlohmann::json>(
      std::shared_ptr<const nlohmann::json>(value_, &value));
  return json;
}

nlohmann::json& Json::unshared() {
  if (value_.use_count() != 1) value_ = std::make_shared<nlohmann::json>(native());
  return *value_;
}

}  // namespace raider
