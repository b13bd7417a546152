#pragma once

#include <sys/socket.h>

#include <string>

#include "common/os/fd.h"

namespace raider {

/// Returns a Unix socket of that `type` on which `attach`, that is bind or connect, has been
/// called. The path of its folder may be longer than an address can hold.
Fd unix_socket(const std::string& path, int (*attach)(int, const sockaddr*, socklen_t),
               int type = SOCK_STREAM);

}  // namespace raider
