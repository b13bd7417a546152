#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raider {

/// How to recognise the secret of an environment variable in a text.
struct VariableSecret {
  /// What must stand in front of it, and stays. A password such as "postgres" is also a word, so it
  /// counts only behind its variable's name.
  std::string lead;
  std::string text;
};

/// Finds the secret by the variable's name, as in GITHUB_TOKEN, or as the password of a URL.
std::optional<VariableSecret> secret_of_variable(std::string_view name, std::string_view value);

}  // namespace raider
