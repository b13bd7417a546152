#pragma once

#include <string>

namespace raider {

/// What `raider --help` prints: every command and every option.
std::string help_text();

}  // namespace raider
