#pragma once

#include <optional>
#include <string_view>

#include "edit.h"

namespace raider {

/// For an edit whose `old_text` is not in `text`: the exact edit that it stands for. That is there
/// if just one place differs from it only in blanks at line ends and look-alike characters, or in
/// an indentation that can be carried over to the new text. All lines end in LF.
std::optional<Edit> exact_edit_for(std::string_view text, const Edit& edit);

/// Throws if the match at `position` starts within the indentation of its line, and the new text
/// may have been written for a line without that indentation.
void check_indentation(std::string_view text, std::size_t position, const Edit& edit);

}  // namespace raider
