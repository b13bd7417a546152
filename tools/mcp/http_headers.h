#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/http/message.h"
#include "common/json/json.h"

namespace raider {

/// An argument that the stateless revision repeats in a header, for gateways to route by.
struct MirroredArgument {
  std::string header;
  std::vector<std::string> path;
};

/// Those that a tool's schema marks with `x-mcp-header`. Throws an Error for a mark that the
/// protocol forbids.
std::vector<MirroredArgument> mirrored_arguments(const Json& schema);

/// Mcp-Method, Mcp-Name and Mcp-Param-* for this request.
HttpHeaders routing_headers(const Json& request, const std::vector<MirroredArgument>& arguments);

}  // namespace raider
