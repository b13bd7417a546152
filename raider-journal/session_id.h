#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

/// "20261028-091500-3f2a": the UTC date and time, and 16 random bits.
std::string new_session_id();
bool is_session_id(std::string_view text);
/// Returns the time in an id, such as "2026-10-28T09:15:00Z".
std::string creation_time_of(std::string_view id);

/// The one of `ids` that `reference` names: by four or more characters of its start, or by the
/// four digits of its end. Throws UsageError for none and for several.
std::string match_session_id(std::string_view reference, const std::vector<std::string>& ids);

}  // namespace raider
