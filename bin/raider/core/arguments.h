#pragma once

#include "common/json/json.h"

namespace raider {

/// Checks required members, types and enums against a tool's `parameters`, at every depth.
///
/// The slips that models make are mended in the result: a number or a list sent as a string, a
/// number for a string, 0 or 1 for a boolean, null for an optional member. Anything else throws an
/// Error that tells the model how to fix the call.
Json fit_arguments(const Json& arguments, const Json& parameters);

}  // namespace raider
