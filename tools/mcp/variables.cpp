#include "variables.h"

#include <cstdlib>

#include "common/text/text.h"

namespace raider {
namespace {

bool is_model_credential(std::string_view name) {
  return is_among(name, {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN",
                         "AWS_BEARER_TOKEN_BEDROCK"}) ||
         (name.starts_with("LANGERTHA_") && name.ends_with("_API_KEY"));
}

}  // namespace

std::optional<std::string> Variables::get(const std::string& name) const {
  if (const auto found = added_.find(name); found != added_.end()) return found->second;
  if (const char* value = std::getenv(name.c_str())) return value;
  return std::nullopt;
}

std::string Variables::expand(std::string_view text, bool is_sent) {
  std::string result;
  while (true) {
    const std::size_t start = text.find("${");
    const std::size_t end = text.find('}', start);
    if (end == std::string_view::npos) return result.append(text);
    const std::string_view inner = text.substr(start + 2, end - start - 2);
    const std::string name(inner.substr(0, inner.find(":-")));
    std::optional<std::string> value = is_sent && is_model_credential(name) ? "" : get(name);
    if (!value && name.size() < inner.size()) value = inner.substr(name.size() + 2);
    if (!value) missing_.insert(name);
    result += text.substr(0, value ? start : end + 1);
    result += value.value_or("");
    text.remove_prefix(end + 1);
  }
}

}  // namespace raider
