// The records that come of a tool.
#pragma once

#include <string>
#include <string_view>

#include "common/json/json.h"
#include "common/raider/media.h"
#include "launch.h"

namespace raider {

/// A `tool.result`, its content cut to the size that a result may have.
Json tool_result(std::string_view call, std::string_view status, std::string_view content);

/// Whether a sandboxed tool may send it. A command can print in the name of its tool, and must not
/// reach out of the sandbox that way.
bool is_harmless(const std::string& type);

/// Returns a line to add to a failure that looks like the sandbox's doing, or nothing.
std::string sandbox_remark(std::string_view content);

/// Makes the notice for an awaited job whose tool is gone.
Json lost_job_notice(const ToolInvocation& launch, const std::string& id);

}  // namespace raider
