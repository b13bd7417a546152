#pragma once

#include "common/raider/keys.h"

namespace raider {

/// Adds the tokens of the stored MCP logins to the secrets that `keys` hides, so that a command
/// that prints their files shows none. Tokens change during a run, so call it before each redaction
/// of what a tool has said. Without a login it costs one failed system call.
void hide_mcp_logins(Keys& keys);

}  // namespace raider
