#pragma once

#include <string>
#include <string_view>

namespace raider {

/// 64 lower-case hex digits.
std::string sha256_hex(std::string_view bytes);

/// The same for what is left to read of a descriptor, in constant memory.
std::string sha256_hex_of_file(int fd);

}  // namespace raider
