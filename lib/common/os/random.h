#pragma once

#include <cstddef>
#include <string>

namespace raider {

/// Lower-case hex digits from the kernel's generator, good for tokens too.
std::string random_hex(std::size_t digits);

}  // namespace raider
