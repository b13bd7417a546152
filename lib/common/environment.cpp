#include "common/environment.h"

#include <cstdlib>

#include "common/text.h"

namespace raider {

std::optional<std::string> get_env(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

bool env_flag(const std::string& name, bool fallback) {
  const auto value = get_env(name);
  return value ? !is_among(lower_case(*value), {"0", "false", "no", "off"}) : fallback;
}

}  // namespace raider
