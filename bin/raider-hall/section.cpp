#include "section.h"

#include <cmath>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {

Section::Section(const YamlDocument& document, std::string file, KeyPath path, Json value)
    : document_(&document),
      file_(std::move(file)),
      path_(std::move(path)),
      value_(std::move(value)) {
  if (!value_.is_null() && !value_.is_object()) reject("", "must be a mapping");
}

std::vector<std::string> Section::keys() const {
  std::vector<std::string> keys;
  for (const auto& [key, member] : value_.members()) keys.push_back(key);
  return keys;
}

void Section::allow_only(const std::vector<std::string>& known) const {
  for (const std::string& key : keys())
    if (!is_among(key, known)) reject(key, "is unknown\nhint: the keys are " + join(known, ", "));
}

Section Section::section(const std::string& key) const {
  return {*document_, file_, path_to(key), value_[key]};
}

std::vector<Section> Section::sections(const std::string& key) const {
  if (has(key) && !value_[key].is_array()) reject(key, "must be a list");
  std::vector<Section> sections;
  for (const Json& item : value_[key].items()) {
    KeyPath path = path_to(key);
    path.push_back(std::to_string(sections.size() + 1));
    sections.push_back({*document_, file_, path, item});
  }
  return sections;
}

std::string Section::text(const std::string& key) const {
  return has(key) ? text_of(key, value_[key]) : "";
}

std::string Section::required_text(const std::string& key) const {
  std::string found = text(key);
  if (trim(found).empty()) reject(key, "is missing");
  return found;
}

std::vector<std::string> Section::texts(const std::string& key) const {
  if (has(key) && !value_[key].is_array()) return {text(key)};
  std::vector<std::string> texts;
  for (const Json& item : value_[key].items()) texts.push_back(text_of(key, item));
  return texts;
}

bool Section::flag(const std::string& key) const {
  const Json value = value_[key];
  if (value == Json(1) || value == Json(0)) return value.integer() == 1;  // as Perl has them
  if (has(key) && !value.is_flag()) reject(key, "must be true or false");
  return value.flag();
}

double Section::number(const std::string& key, double fallback, double lowest,
                       double highest) const {
  if (!has(key)) return fallback;
  const double number = value_[key].number(parse_number(value_[key].text()).value_or(lowest - 1));
  if (number < lowest || number > highest)
    reject(key, fmt::format("must be a number from {:.0f} to {:.0f}", lowest, highest));
  return number;
}

std::size_t Section::count(const std::string& key, std::size_t fallback, double lowest,
                           double highest) const {
  const double found = number(key, static_cast<double>(fallback), lowest, highest);
  if (found != std::floor(found)) reject(key, "must be a whole number");
  return static_cast<std::size_t>(found);
}

void Section::reject(const std::string& key, std::string_view problem) const {
  const KeyPath path = key.empty() ? path_ : path_to(key);
  throw ConfigError("{}:{}: {} {}", file_, document_->line_of(path),
                    path.empty() ? "the file" : "'" + join(path, ".") + "'", problem);
}

KeyPath Section::path_to(const std::string& key) const {
  KeyPath path = path_;
  path.push_back(key);
  return path;
}

std::string Section::text_of(const std::string& key, const Json& value) const {
  if (!value.is_string() && !value.is_integer()) reject(key, "must be a text\nhint: quote it");
  return value.is_string() ? value.text() : value.dump();
}

}  // namespace raider
