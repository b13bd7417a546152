#pragma once

#include <string>
#include <vector>

#include "policy/call.h"

namespace raider {

/// Returns `Disk::secrets` for the files of this machine or, unless `is_local`, of one that cannot
/// be looked at, where any folder may hold one.
Disk::Secrets secrets_on_disk(const Policy& policy, bool is_local = true);

/// Returns the absolute globs of the allow rules for `tool` that name a secret file.
std::vector<std::string> lifted_secrets(const Policy& policy, const Tool& tool);

/// Returns the first of `secrets` that no allow rule for `tool` names, or nothing.
std::string first_unlifted(const Policy& policy, const Tool& tool,
                           const std::vector<std::string>& secrets);

/// Says why a file must not get into a prompt unasked, such as "it may hold secrets"; empty if
/// nothing guards it.
std::string why_guarded(const Settings& settings, const CallPath& path);

}  // namespace raider
