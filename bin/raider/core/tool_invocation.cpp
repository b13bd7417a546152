#include "core/tool_invocation.h"

namespace raider {

Json search_keys_for(const Tool& tool, const Keys& keys) {
  Json given;
  if (tool.program.empty() && tool.server.empty())
    for (const std::string& owner : tool.keys) given.set_if_any(owner, keys.get(owner));
  return given;
}

}  // namespace raider
