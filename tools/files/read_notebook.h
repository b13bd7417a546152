#pragma once

#include <sys/stat.h>

#include <string>

#include "common/tool/tool.h"

namespace raider {

/// The cells of a Jupyter notebook, each with its outputs. The file then counts as read.
ToolResult read_notebook(const std::string& path, const struct stat& status);

}  // namespace raider
