#pragma once

#include <string>
#include <vector>

namespace raider {

/// An option, as a shell has to know it.
struct Flag {
  enum class Value { none, text, file, directory, choice };

  std::string name;
  /// Empty if it has none.
  std::string letter;
  std::string help;
  Value value = Value::none;
  std::vector<std::string> choices;
};

/// The visible rows of the option table.
std::vector<Flag> all_flags();

}  // namespace raider
