#pragma once

#include "core/tool.h"

namespace raider {

/// Checks required members, types and enums against a tool's `parameters`, at every depth.
///
/// The slips that models make are mended in the result: an alias for a member's name, a command
/// sent as a list of words, a number or a list sent as a string, a number for a string, 0 or 1 for
/// a boolean, null for an optional member. Anything else, also a member that a strict tool does not
/// know, throws an Error that tells the model how to fix the call.
Json fit_arguments(const Json& arguments, const Tool& tool);

/// Two names are the same to a model if these are equal: case, "_" and "-" do not count.
std::string alias_key(std::string_view name);

}  // namespace raider
