#pragma once

#include "common/raider/program.h"

namespace raider {

/// Picks what the command line asks for, and does it.
Exit dispatch(const Arguments& arguments);

}  // namespace raider
