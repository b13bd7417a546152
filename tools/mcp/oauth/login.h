#pragma once

#include <string>
#include <vector>

#include "entry.h"

namespace raider {

struct LoginOptions {
  /// These replace the scopes that the entry or the server names.
  std::vector<std::string> scopes;
  bool opens_browser = true;
};

/// Takes the person through OAuth's authorization code flow with PKCE, and stores the tokens. The
/// answer comes from the browser, or as a line on stdin. Throws an Error.
void log_in(const ServerEntry& entry, const LoginOptions& options);

/// Removes the stored login, and has its tokens revoked. Returns whether there was one.
bool log_out(const ServerEntry& entry);

}  // namespace raider
