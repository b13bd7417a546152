#pragma once

#include <string>

namespace raider {

/// Makes a folder under $TMPDIR, prints its path, and removes it at the end of input. If the input
/// was empty, its owner was killed: the changes in a copy that is there are saved first.
void hold_scratch_folder(const std::string& prefix);

}  // namespace raider
