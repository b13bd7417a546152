#pragma once

#include <string>
#include <string_view>

#include "common/net/fetch.h"
#include "manifest.h"

namespace raider {

/// A word without a dot, a colon or a bracket is never taken for a host, so that a mistyped alias
/// cannot become a request.
bool looks_like_host(std::string_view word);

/// Returns where HOST[:PORT] or https://HOST[:PORT] publishes its manifest. Throws UsageError.
Url manifest_url(std::string_view target);

/// Sends no credential of any kind.
Fetched fetch_manifest(const Url& url, bool allow_internal);

/// Throws a Refusal, or an Error if there is no valid manifest.
Manifest manifest_in(const Fetched& fetched);

}  // namespace raider
