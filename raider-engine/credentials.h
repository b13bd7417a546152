#pragma once

#include <string>
#include <vector>

#include "common/http/message.h"
#include "endpoint.h"

namespace raider {

/// Returns what an `api_key_command` prints. Throws an Error if it fails or prints nothing.
std::string run_key_command(const std::string& command);

/// Returns what has to be redacted of a key, which may be "Bearer TOKEN" or AWS credentials as
/// JSON.
std::vector<std::string> secrets_in(const std::string& key);

/// Adds the key or the signature, and then the user's own headers, which replace ours.
/// Throws an Error if the vendor's service would get no credentials at all.
void authorize(HttpRequest& request, const Endpoint& endpoint);

}  // namespace raider
