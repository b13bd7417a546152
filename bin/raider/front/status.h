#pragma once

#include "run/conversation.h"

namespace raider {

/// What a front end shows: the members of `ready`, and of the reply to `status`.
Json status_of(const Conversation& conversation);

/// {tools} as the model would get them now, with the MCP servers started.
Json offered_tools_of(Conversation& conversation);

}  // namespace raider
