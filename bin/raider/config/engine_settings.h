#pragma once

#include <string>

#include "config/settings.h"

namespace raider {

/// The engine's name alone, which decides what sections count. Empty with --provider.
std::string choose_engine_name(const Settings& settings);

/// Settles the model, the options and the key, once untrusted entries are marked.
void settle_engine(const Options& options, Settings& settings);

}  // namespace raider
