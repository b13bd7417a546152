#pragma once

#include <string>
#include <string_view>

#include "config/settings.h"

namespace raider {

/// These two settle the keys that decide which of the others are read, so they come first. A
/// project needs trust to replace an engine that the user chose, or to switch `claude`.
void withhold_untrusted_engine(Settings& settings);
void withhold_untrusted_claude_switch(Settings& settings);

/// Marks as ignored each entry of the project that would run something, widen a right or redirect
/// a key, unless the gate admits it.
void withhold_untrusted_entries(Settings& settings);

Claim server_claim(const McpServer& server, const std::string& file, const Settings& settings);

/// For all that lies in `.raider/tools/`. It has no lines if nothing there can run.
Claim tools_claim(const std::string& folder);

/// Only for the plainest spellings of this machine, so that no URL parser can disagree.
bool is_loopback_url(std::string_view url);

}  // namespace raider
