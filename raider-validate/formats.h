#pragma once

#include <string>
#include <string_view>

namespace raider {

/// What a string of this `format` matches; empty for a format that we cannot check.
std::string pattern_of_format(std::string_view name);

/// A schema's pattern with each \uXXXX as RE2 spells it.
std::string in_re2_syntax(std::string_view pattern);

}  // namespace raider
