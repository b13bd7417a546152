#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/http/message.h"
#include "common/net/url.h"

namespace raider {

struct FetchRules {
  /// Every hop gets them, so none may hold a secret.
  HttpHeaders headers;
  /// The time counts from the first name lookup to the last byte.
  double seconds;
  double stall_seconds;
  std::size_t max_bytes;
  std::size_t max_redirects;
  bool accepts_compression = false;
  /// Whether this host may have an internal address, and how a user would arrange that.
  std::function<bool(const std::string& host)> releases;
  std::string way_out;
  std::function<bool(const Url& from, const Url& to)> follows;
};

struct Fetched {
  enum class End {
    answered,   ///< whatever its status
    too_large,  ///< the body holds the first `max_bytes`
    diverted,   ///< by a redirect that the rules do not follow
    refused,    ///< for its address
    failed,
  };

  End end = End::failed;
  /// Why it is not `answered`.
  std::string error;
  /// The last one tried.
  Url url;
  /// The targets of the redirects that were followed.
  std::vector<std::string> redirects;
  /// The target of one that was not.
  std::string location;
  /// This is the address of the last server that answered.
  std::string address;
  HttpResponse response;
};

/// A GET for a URL that somebody else chose. Each host is resolved once and all its addresses are
/// checked; the request then goes to one of those, never through a proxy, while TLS verifies the
/// name.
Fetched checked_fetch(const Url& url, const FetchRules& rules);

}  // namespace raider
