#pragma once

#include "common/raider/program.h"

namespace raider {

/// With LOADGUARD_CONFINE=1, starts this program again in a systemd user scope with limits on
/// memory. Comes first, before the environment loses its keys.
///
/// The arguments may hold a key, so they cross over on a descriptor: go on with those that this
/// returns.
[[nodiscard]] Arguments enter_systemd_scope_if_asked(const Arguments& arguments);

}  // namespace raider
