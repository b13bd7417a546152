#pragma once

#include <string>

#include "config/settings.h"

namespace raider {

/// What /init asks of the model.
std::string init_prompt(const Settings& settings);

/// What /prompt asks of the model.
std::string prompt_builder_prompt(const Settings& settings);

}  // namespace raider
