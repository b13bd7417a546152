#pragma once

#include <string>

#include "common/json/json.h"
#include "common/render/terminal.h"

namespace raider {

/// "12 ms", "3.4 s", "2 min 5 s".
std::string duration_text(double seconds);

/// Writes a count briefly: "950", "12.3k", "1.2M".
std::string count_text(std::int64_t count);

/// US dollars: "$0.0042", "$1.25".
std::string cost_text(double cost);

/// Why a run did not complete.
std::string ending_of(const Json& finished);

/// What a person must be told of this event, with or without a trace; mostly nothing.
std::string warning_in(const Json& event);

/// A few words on a subagent, hook, MCP server, worktree, mode or compaction; else nothing.
std::string remark_on(const Json& event);

/// Rows, each with its newline. Of a long list, the part around the first open task.
std::string task_list(const Json& todos, const Terminal& terminal);

}  // namespace raider
