#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/text/words.h"

namespace raider {

struct SkillPart {
  std::string_view text;
  bool is_shell = false;
};

/// Cuts a skill's body at its shell lines: !`command`, and fenced blocks tagged `!`. This comes
/// before any argument is put in, so that none can make or end one.
std::vector<SkillPart> split_at_shell_lines(std::string_view body);

}  // namespace raider
