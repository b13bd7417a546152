#pragma once

#include "common/http/client.h"
#include "entry.h"
#include "oauth/replies.h"

namespace raider {

/// Where to log in to an MCP server, and what to ask for there.
struct LoginTarget {
  AuthorizationServer authority;
  std::string resource;
  std::vector<std::string> scopes;
};

/// Asks the server without a token, and follows its metadata to its authorization server. `earlier`
/// is its last challenge during a run, whose scopes are asked for too. Throws an Error.
LoginTarget discover_login(HttpClient& http, const ServerEntry& entry, const Challenge& earlier);

}  // namespace raider
