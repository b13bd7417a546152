#pragma once

#include <string>

#include "common/http/message.h"
#include "common/json.h"
#include "endpoint.h"

namespace raider {

/// The provider's words in an error document, wherever it puts them; empty if there are none.
std::string error_text(const Json& document);

/// Why a response that had no whole reply failed, and the way out. `start` is the start of its
/// body.
std::string describe_failure(const Endpoint& endpoint, const Keys& keys,
                             const HttpResponse& response, std::string start);

/// A provider's text on one short line. Keys go first, since the cut could leave half of one.
std::string quote_provider(std::string text, const Keys& keys);

}  // namespace raider
