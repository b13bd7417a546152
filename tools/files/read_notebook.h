#pragma once

#include <sys/stat.h>

#include <string>

#include "common/tool/tool.h"

namespace raider {

/// The cells of a Jupyter notebook, each with its outputs. Throws if their text has more than
/// `max_text_size` bytes.
ToolResult read_notebook(const std::string& path, const struct stat& status,
                         std::size_t max_text_size);

}  // namespace raider
