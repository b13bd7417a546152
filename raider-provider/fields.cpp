#include "fields.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "common/json/json_scan.h"
#include "common/text/text.h"
#include "refusal.h"

namespace raider {
namespace {

constexpr std::size_t max_depth = 64;

class StrictReader final : public JsonVisitor {
 public:
  void open(bool) override {
    if (keys_.size() == max_depth) throw Error("it is nested deeper than {} levels", max_depth);
    keys_.emplace_back();
  }
  void close() override { keys_.pop_back(); }
  void key(std::string_view name) override {
    if (!keys_.back().emplace(name).second) throw Error("duplicate key {}", quote(name));
  }
  void scalar(const JsonScalar&) override {}

 private:
  std::vector<std::set<std::string>> keys_;
};

/// Whether a word of this name asks for a command, code, a secret or a prompt.
bool is_forbidden(std::string_view name) {
  const std::vector<std::string> forbidden = split(
      "command commands cmd exec shell script run install hook hooks "
      "class module package code eval require plugin plugins perl "
      "secret secrets password token credential credentials key apikey env path file "
      "prompt mission mcp packs skills tools",
      ' ');
  std::string words;
  for (unsigned char last = 0; const unsigned char c : name) {
    if (std::isupper(c) != 0 && (std::islower(last) != 0 || std::isdigit(last) != 0)) words += ' ';
    words += c == '_' || c == '-' || c == '.' || std::isspace(c) != 0 ? ' ' : static_cast<char>(c);
    last = c;
  }
  return std::ranges::any_of(split(lower_case(words), ' '),
                             [&](const std::string& word) { return is_among(word, forbidden); });
}

}  // namespace

Json parse_strictly(std::string_view text) {
  Json value = Json::parse(without_bom(text));
  StrictReader reader;
  if (std::string scratch; !scan_json(without_bom(text), scratch, reader))
    throw Error("it is no JSON in UTF-8");
  return value;
}

Fields::Fields(Json object, const std::vector<std::string>& required,
               const std::vector<std::string>& optional)
    : object_(std::move(object)) {
  if (!object_.is_object()) throw Error("it must be an object");
  for (const auto& [name, value] : object_.members()) {
    if (!is_among(name, required) && !is_among(name, optional))
      throw Error("{} field {}", is_forbidden(name) ? "forbidden" : "unknown", quote(name));
    given_.push_back(name);
  }
  for (const std::string& name : required)
    if (!object_.has(name)) throw Error("missing field '{}'", name);
}

std::string Fields::text(std::string_view name) const {
  const Json value = object_[name];
  if (value.is_number()) return value.dump();
  if (!value.is_string()) throw Error("'{}' must be a string", name);
  return value.text();
}

std::string Fields::text(std::string_view name, const Shape& shape) const {
  std::string value = text(name);
  if (!shape.pattern.matches_whole(value))
    throw Error("'{}' must be {}, not {}", name, shape.words, quote(value));
  return value;
}

std::vector<Json> Fields::list(std::string_view name) const {
  if (is_among(name, given_) && !object_[name].is_array())
    throw Error("'{}' must be an array", name);
  return object_[name].items();
}

Json Fields::object(std::string_view name) const {
  if (!is_among(name, given_)) return Json::object();
  if (!object_[name].is_object()) throw Error("'{}' must be an object", name);
  return object_[name];
}

}  // namespace raider
