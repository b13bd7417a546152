#pragma once

#include <string>

namespace raider {

/// Saves the changes in the copy at `place`, if any, as PLACE.diff. Failing that, the copy itself
/// becomes PLACE.kept. Says which.
void save_changes(const std::string& place);

/// Makes a folder under $TMPDIR, prints its path, and removes it at the end of input. If the input
/// was empty, its owner was killed: the changes in a copy that is there are saved first.
void hold_scratch_folder(const std::string& prefix);

}  // namespace raider
