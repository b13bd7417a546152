#pragma once

#include <string>
#include <string_view>

#include "edit.h"
#include "hunks.h"

namespace raider {

/// Whether the text is a Jupyter notebook: JSON with a list of cells.
bool is_notebook(std::string_view text);

/// As `apply_edit`, but in the source of a notebook's cells; only the JSON of those that change is
/// written anew. An edit that matches no cell is tried on the JSON text.
std::size_t apply_edit_to_notebook(std::string& text, const Edit& edit);
/// Does the same for `apply_hunks`.
std::string apply_hunks_to_notebook(const std::string& text, const std::vector<Hunk>& hunks);

}  // namespace raider
