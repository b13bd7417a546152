#pragma once

#include "common/os/child.h"
#include "common/raider/front_end.h"
#include "config.h"
#include "runs/mission.h"

namespace raider {

/// The `raider --rpc` for a mission, which itself goes to its stdin.
RpcCommand raider_command(const Layout& layout, const HallConfig& config, const Mission& mission,
                          const Keys& keys);

/// Starts each raider once, with nothing to do, so that a bad engine or project config is a
/// ConfigError now and not the end of every mission.
void try_raiders(const Layout& layout, const HallConfig& config, const Keys& keys);

}  // namespace raider
