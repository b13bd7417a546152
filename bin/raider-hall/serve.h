#pragma once

#include <functional>

#include "bus.h"
#include "config.h"

namespace raider {

/// Runs the Hall until INT, TERM or HUP. `on_listening` is called once nothing can keep it from
/// starting any more.
void serve(const Layout& layout, const HallConfig& config, const Keys& keys,
           const std::function<void(Bus&)>& on_listening);

}  // namespace raider
