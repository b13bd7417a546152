#pragma once

#include <string_view>

namespace raider {

/// The first line of a writer that takes over a pipe from a dead one. If that died in the middle of
/// a line, this ends it, and tells the reader to skip it.
inline constexpr std::string_view takeover_record = R"({"type":"takeover"})";

}  // namespace raider
