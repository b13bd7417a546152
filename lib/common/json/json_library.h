// nlohmann's own lexer and serializer. They take one byte at a time, so they are left with what is
// rare: errors, broken UTF-8 and indentation.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace raider {

/// Throws an Error that says what is wrong and where.
nlohmann::json library_parse(std::string_view text);

/// An `indent` of -1 is compact.
std::string library_dump(const nlohmann::json& value, int indent);

}  // namespace raider
