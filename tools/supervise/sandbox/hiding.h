// What a sandboxed command must not read or reach.
#pragma once

#include <optional>

#include "sandbox/git_files.h"
#include "sandbox/survey.h"
#include "sandbox/view.h"

namespace raider {

/// Hides the secret files, and those under a rule. `checkout` is the one that holds the root.
void hide_secrets(const Findings& found, const std::optional<Checkout>& checkout, View& view);

/// Makes git ignore those of the paths that are in the checkout. It could neither add nor clean
/// them.
void exclude_from_git(const std::set<std::string>& paths, const Checkout& checkout, View& view);

/// git cannot work without its config, so that is shown without passwords and tokens.
void hide_logins(const Checkout& checkout, const SandboxRequest& request, View& view);

/// Hides the Unix sockets of the host. Of those in the project, the ones that were made after
/// `started` stay, unless a process of the host has one of that name.
void hide_sockets(const Findings& found, double started, View& view);

}  // namespace raider
