#include "common/os/environment.h"

#include <cstdlib>

#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {

std::optional<std::string> get_env(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

bool env_flag(const std::string& name, bool fallback) {
  const auto value = get_env(name);
  return value ? parse_flag(*value).value_or(true) : fallback;
}

int env_number(const std::string& name, int fallback, int lowest, int highest) {
  std::string text = get_env(name).value_or("");
  if (text.ends_with('%')) text.pop_back();
  const auto number = parse_integer(text);
  return number && *number >= lowest && *number <= highest ? static_cast<int>(*number) : fallback;
}

}  // namespace raider
