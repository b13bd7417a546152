#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"
#include "common/raider/program.h"

namespace raider {

/// The revision without a handshake: each request names it in `_meta`.
inline constexpr const char* stateless_revision = "2026-07-28";
inline constexpr const char* revision_key = "io.modelcontextprotocol/protocolVersion";
inline constexpr int unsupported_revision = -32022;

/// The revisions that open with `initialize`, newest first.
inline std::vector<std::string> handshake_revisions() {
  return {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
}

inline Json our_identity() { return Json::object({{"name", "raider"}, {"version", version()}}); }

/// Set for a raider that works for `raider-mcp serve`. It starts no MCP servers, since one of
/// them may well be `raider mcp serve`.
inline constexpr const char* serving_variable = "RAIDER_MCP_SERVING";

}  // namespace raider
