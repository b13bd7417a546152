#pragma once

#include <string>

namespace raider {

/// Saves the changes in the copy at `place`, if any, as PLACE.diff, and keeps the rest. Failing
/// that, the copy itself becomes PLACE.kept. Says which.
void save_changes(const std::string& place);

/// Moves the work in the copy that its diff does not hold to PLACE.kept, and says so.
void keep_rest(const std::string& place);

/// Makes a folder under $TMPDIR, prints its path, and removes it at the end of input. If the input
/// was empty, its owner was killed: the changes in a copy that is there are saved first.
void hold_scratch_folder(const std::string& prefix);

}  // namespace raider
