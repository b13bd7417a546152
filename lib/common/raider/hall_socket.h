#pragma once

#include <string>

#include "common/json/json.h"
#include "common/os/unix_socket.h"

namespace raider {

/// Sends one command to a Hall's control socket and gives the reply as it is.
Json ask_hall(const std::string& socket_path, const Json& payload);

/// The same, but a reply with `error` is an Error.
Json tell_hall(const std::string& socket_path, const Json& payload);

}  // namespace raider
