#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "manifest.h"

namespace raider {

/// The only auth type that raider can supply.
inline constexpr std::string_view api_key_auth = "api_key";

/// Empty for a dialect that raider cannot run on.
std::string engine_of(std::string_view dialect);

/// A sentence for each thing that raider cannot use or would not trust. `origin` is where the
/// manifest came from.
std::vector<std::string> warnings_about(const Manifest& manifest, const std::string& origin);

std::vector<std::string> notes_about(const Manifest& manifest);

}  // namespace raider
