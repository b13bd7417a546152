#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <string_view>

#include "common/tool/call.h"

namespace raider {

/// Notes that the model knows the file as it is now. Without its `bytes`, only the size and the
/// time can tell of a change.
void note_as_read(const std::string& path, const struct stat& status,
                  std::optional<std::string_view> bytes);

/// Throws unless the file was read in this run and is still the same. A tool that runs alone has
/// no run, and is not held to this.
void require_read(const std::string& path, const struct stat& status, std::string_view bytes);

/// Whether the system prompt has the file's content, and the file has not changed since.
bool is_in_prompt(const CallContext& context, const std::string& path, const struct stat& status);

}  // namespace raider
