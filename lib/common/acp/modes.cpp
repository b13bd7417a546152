#include "common/acp/modes.h"

#include <array>

namespace raider {
namespace {

struct Mode {
  const char* id;
  const char* name;
  const char* description;
};

constexpr std::array<Mode, 6> modes{
    {{"default", "Ask", "Asks before changes and commands"},
     {"acceptEdits", "Accept edits", "Edits the project unasked"},
     {"auto", "Auto", "Also runs read-only commands unasked"},
     {"sandboxed", "Sandboxed", "Edits and runs commands unasked, inside a sandbox"},
     {"plan", "Plan", "Reads and plans, but changes nothing"},
     {"bypassPermissions", "Bypass permissions", "Never asks; deny rules still hold"}}};

}  // namespace

std::vector<std::string> permission_mode_ids() {
  std::vector<std::string> ids;
  ids.reserve(modes.size());
  for (const Mode& mode : modes) ids.emplace_back(mode.id);
  return ids;
}

Json acp_modes(std::string_view current) {
  Json available = Json::array();
  for (const Mode& mode : modes)
    available.push(
        Json::object({{"id", mode.id}, {"name", mode.name}, {"description", mode.description}}));
  return Json::object({{"currentModeId", current}, {"availableModes", available}});
}

}  // namespace raider
