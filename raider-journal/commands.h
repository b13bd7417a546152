#pragma once

#include "common/program.h"

namespace raider {

/// Each takes the arguments after its name.
Exit tee_command(const Arguments& arguments);

}  // namespace raider
