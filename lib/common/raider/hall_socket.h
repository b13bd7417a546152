#pragma once

#include <string>

#include "common/json/json.h"
#include "common/os/fd.h"

struct sockaddr;

namespace raider {

/// A Unix socket on which `attach`, that is bind or connect, has been called. The path may be
/// longer than an address can hold.
Fd unix_socket(const std::string& path, int (*attach)(int, const sockaddr*, unsigned));

/// Sends one command to a Hall's control socket and gives the reply as it is.
Json ask_hall(const std::string& socket_path, const Json& payload);

/// The same, but a reply with `error` is an Error.
Json tell_hall(const std::string& socket_path, const Json& payload);

}  // namespace raider
