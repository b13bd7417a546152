// A mount can guard only what exists, so what a call creates is looked for afterwards.
#pragma once

#include <string>

#include "sandbox/repositories.h"

namespace raider {

/// Takes back the settings, git hooks and git config that have appeared since `before`, wherever
/// the view let a command write. It returns a line about each for the model.
std::string refuse_newcomers(const Findings& before, const Findings& after, const View& view,
                             const Repositories& repositories);

}  // namespace raider
