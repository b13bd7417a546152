#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

#include "common/tool/tool.h"

namespace raider {

/// An image or a PDF for the model to look at; with `pages`, the text of those. Empty for any other
/// file.
std::optional<ToolResult> read_media(const std::string& path, const struct stat& status,
                                     const std::string& pages);

}  // namespace raider
