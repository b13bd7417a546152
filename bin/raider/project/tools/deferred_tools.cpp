#include "project/tools/deferred_tools.h"

#include <fmt/core.h>

#include <map>

#include "common/text/text.h"

namespace raider {
namespace {

/// With the built-in tools, this stays well below the 128 that OpenAI and Groq take.
constexpr std::size_t max_sent_tools = 64;
constexpr std::size_t max_sent_size = 32 * KiB;
constexpr std::size_t summary_size = 3 * KiB;

}  // namespace

bool is_deferrable(const Tool& tool) {
  return !tool.server.empty() && tool.described["deferrable"].flag();
}

bool exceeds_tool_budget(const std::vector<Tool>& offered) {
  std::size_t count = 0;
  std::size_t size = 0;
  for (const Tool& tool : offered) {
    if (!is_deferrable(tool)) continue;
    size += tool.for_model().dump().size();
    if (++count > max_sent_tools || size > max_sent_size) return true;
  }
  return false;
}

std::string deferred_tools_summary(const std::vector<Tool>& offered) {
  std::map<std::string, std::vector<std::string>> names;
  for (const Tool& tool : offered)
    if (is_deferrable(tool))
      names[tool.server].push_back(
          tool.name.substr(tool.name.find("__", std::size("mcp__") - 1) + 2));
  std::string text = " The servers and their tools, each named mcp__SERVER__TOOL:";
  for (const auto& [server, own] : names)
    text += fmt::format(
        "\n{} ({}): {}", server, own.size(),
        one_line(join(own, ", "), std::max<std::size_t>(summary_size / names.size(), 20)));
  return text;
}

}  // namespace raider
