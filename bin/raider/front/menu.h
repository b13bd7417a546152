#pragma once

#include <string>

#include "common/json/json.h"

namespace raider {

/// Builds the `menu` of a reply: what a front end lets the person choose from.
class Menu {
 public:
  explicit Menu(const std::string& title) : json_(Json::object({{"title", title}})) {}

  /// `value` is what a front end sends back if this is chosen.
  void add(const std::string& label, const std::string& detail, const std::string& value,
           bool is_current = false);
  /// Makes any text an answer.
  void leave_open() { json_.set("open", true); }
  /// Asks that what is typed be neither shown nor kept.
  void make_secret() { json_.set("secret", true); }

  [[nodiscard]] Json json() const;
  /// Returns each value, label and detail as lines, for a reader that cannot choose.
  [[nodiscard]] std::string text() const;

 private:
  Json json_;
  Json choices_ = Json::array();
};

/// "200k · $1 in, $5 out" of an item of the engine's model `details`, as far as known.
std::string model_detail(const Json& details);

}  // namespace raider
