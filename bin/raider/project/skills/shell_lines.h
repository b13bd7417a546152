#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raider {

struct SkillPart {
  std::string_view text;
  bool is_shell = false;
};

/// Cuts a skill's body at its shell lines: !`command`, and fenced blocks tagged `!`. This comes
/// before any argument is put in, so that none can make or end one.
std::vector<SkillPart> split_at_shell_lines(std::string_view body);

/// The words of `text` as a shell would cut them; at white space if its quotes do not pair up.
std::vector<std::string> split_arguments(std::string_view text);

}  // namespace raider
