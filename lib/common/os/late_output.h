#pragma once

namespace raider {

/// How long after a program's exit we wait for the end of its output. A filter such as that of
/// `exec > >(tee log)` needs a moment; a server that was left running never lets go.
inline constexpr double late_output_seconds = 0.5;

}  // namespace raider
