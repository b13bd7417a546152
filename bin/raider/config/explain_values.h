#pragma once

#include "config/settings.h"
#include "core/report.h"

namespace raider {

/// Every effective value, with its source and what it overrides.
Report values_report(const Settings& settings);

/// Every entry without effect, with the reason.
Report ignored_report(const Settings& settings);

/// What chose the engine and the model, and where the key is from.
Report engine_report(const Settings& settings);

}  // namespace raider
