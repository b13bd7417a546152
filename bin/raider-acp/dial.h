#pragma once

#include <string>

#include "common/os/fd.h"

namespace raider {

/// Connects to "HOST:PORT", "[IPV6]:PORT" or a "PORT" of 127.0.0.1. The socket never blocks.
Fd dial(const std::string& address);

}  // namespace raider
