#pragma once

#include <string>
#include <string_view>

#include "config/settings.h"

namespace raider {

/// Marks as ignored each entry of the project that would run something, widen a right or redirect
/// a key, unless the gate admits it.
void withhold_untrusted_entries(Settings& settings);

Claim server_claim(const McpServer& server, const std::string& file, const Settings& settings);

/// For all that lies in `.raider/tools/`. It has no lines if nothing there can run.
Claim tools_claim(const std::string& folder);

/// Only for the plainest spellings of this machine, so that no URL parser can disagree.
bool is_loopback_url(std::string_view url);

}  // namespace raider
