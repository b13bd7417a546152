#pragma once

#include "common/raider/program.h"

namespace raider {

/// `add` writes a server's entry into the user's config, or into the project's .mcp.json. It takes
/// the arguments after its own name, in the forms of Claude Code and of Codex.
Exit add_server(const Arguments& arguments);

/// `remove` takes an entry out of one of those files, and ends its login.
Exit remove_server(const Arguments& arguments);

}  // namespace raider
