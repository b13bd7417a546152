#pragma once

#include <string>
#include <string_view>

#include "common/json/json.h"

namespace raider {

Json text_block(std::string_view text);

/// The `prompt` command for a list of content blocks. Throws RpcError.
Json prompt_from(const Json& blocks);

/// A tool's preview as the `content` of a call: a diff of `path` for each hunk, else its text.
Json content_of_preview(std::string_view preview, const std::string& path);

/// Returns a text as the `content` of a call.
Json content_of_text(std::string_view text);

}  // namespace raider
