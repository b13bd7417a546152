#pragma once

#include "layout.h"

namespace raider {

/// A Hall's config grants modes, runs jobs and lets people in. Throws ConfigError if it came with a
/// repository that is not trusted with it, or if the Hall's state came with one.
void require_trust(const Layout& layout);

}  // namespace raider
