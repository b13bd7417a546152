#include "common/os/error.h"

#include <cstring>

namespace raider {

const char* SysError::reason(int code) { return std::strerror(code); }

}  // namespace raider
