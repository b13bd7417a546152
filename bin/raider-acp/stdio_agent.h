#pragma once

#include "common/raider/program.h"

namespace raider {

/// Serves one client until its input ends. Each session is a `raider --rpc` with these options.
Exit serve_on_stdio(const Arguments& raider_options);

}  // namespace raider
