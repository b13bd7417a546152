#pragma once

#include <string>
#include <vector>

#include "run/conversation.h"

namespace raider {

/// The sections of `config explain`, for a command that starts no stage.
std::vector<Report> all_reports(const Options& options, const Settings& settings);
/// Returns the sections of `config explain` as they stand in a conversation.
std::vector<Report> all_reports(const Conversation& conversation);
/// The text of the section with this key.
std::string report_text(const Conversation& conversation, std::string_view key);

std::string metrics_text(const Metrics& metrics);
std::string usage_text(const Metrics& metrics);
/// The engine's `stats`: {context, effort?, priced}. It starts no MCP server.
Json model_stats(Conversation& conversation);
std::string status_text(Conversation& conversation);
std::string context_text(Conversation& conversation);
std::string mcp_text(const Json& listed);

}  // namespace raider
