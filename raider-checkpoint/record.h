#pragma once

#include "checkpoint.h"
#include "common/os/error.h"

namespace raider {

/// Serves `raider-checkpoint record`: follows a run by the records on stdin, and at their end
/// stores and prints its checkpoint. `run` has what is known of it beforehand.
Exit record_changes(const std::string& root, const Checkpoint& run);

}  // namespace raider
