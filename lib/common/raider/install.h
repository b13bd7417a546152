#pragma once

#include <string>
#include <string_view>

namespace raider {

/// One of our programs, such as "raider-engine" or "raider-tool-bash": from $RAIDER_EXEC_PATH
/// first, so that any can be swapped, then from the tree that this program is part of.
std::string find_program(std::string_view name);

/// A file under share/raider/ of that tree.
std::string share_path(std::string_view name);

/// A file under libexec/raider/, where the tools are.
std::string libexec_path(std::string_view name);

}  // namespace raider
