#pragma once

#include <string>

#include "common/json/json.h"
#include "common/os/unix_socket.h"

namespace raider {

/// Sends one command to a Hall's control socket and gives the reply as it is.
Json ask_hall(const std::string& socket_path, const Json& payload);

/// Sends one command as `ask_hall` does, but throws an Error for a reply with `error`.
Json tell_hall(const std::string& socket_path, const Json& payload);

}  // namespace raider
