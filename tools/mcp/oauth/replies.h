#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "common/net/url.h"

// What an MCP server and its authorization server send during OAuth, read into checked values.
// Nothing here does input or output. Each `parse` throws an Error for what must not be used.

namespace raider {

/// Whether secrets may be sent to this URL: it uses TLS, or stays on this machine.
bool is_private_channel(const Url& url);

/// Reads a URL that `server` has named. Throws an Error if it is no private channel, or if it
/// would let a remote server point us at this machine.
Url checked_endpoint(std::string_view text, const Url& server);

/// The Bearer challenge of a WWW-Authenticate header. All fields are empty if there is none.
struct Challenge {
  static Challenge parse(std::string_view header);

  std::string error;
  std::vector<std::string> scopes;
  std::string resource_metadata;
};

/// What an MCP server says about its own protection (RFC 9728).
struct ResourceMetadata {
  /// Refuses a document about another resource than `server`, whose token the server would get.
  static ResourceMetadata parse(const Json& document, const Url& server);

  std::string resource;
  std::string issuer;
  std::vector<std::string> scopes;
};

/// What an authorization server says about itself (RFC 8414).
struct AuthorizationServer {
  /// Refuses a document that lacks PKCE, or that names another issuer than a given `issuer`.
  static AuthorizationServer parse(const Json& document, std::string_view issuer,
                                   const Url& server);

  std::string issuer;
  std::string authorization_endpoint;
  std::string token_endpoint;
  /// These two are empty where the server has none.
  std::string registration_endpoint;
  std::string revocation_endpoint;
  std::vector<std::string> auth_methods;
  bool offers_offline_access = false;
  /// Whether its redirects carry `iss` (RFC 9207).
  bool names_itself = false;

  /// The way in which a client with or without a secret should prove itself to this server.
  [[nodiscard]] std::string auth_method(bool has_secret) const;
};

/// Who raider is to one authorization server.
struct OAuthClient {
  /// Reads the reply to a registration (RFC 7591).
  static OAuthClient parse(const Json& reply, const AuthorizationServer& server);

  std::string id;
  std::string secret;
  /// "none", "client_secret_basic" or "client_secret_post".
  std::string auth_method = "none";
};

struct Tokens {
  /// Reads the reply of a token endpoint that arrived at the time `now`.
  static Tokens parse(const Json& reply, double now);

  std::string access;
  std::string refresh;
  /// A time shortly before `access` expires, in seconds since the epoch; 0 if that is unknown.
  double renew_at = 0;
};

using QueryParameters = std::map<std::string, std::string>;

/// The decoded parameters after the "?" of a URL.
QueryParameters query_parameters(std::string_view url);

/// Takes the code out of the redirect that ends a login. Throws an Error if the redirect belongs to
/// another login than that of `state`, comes from another issuer, or reports a refusal.
std::string authorization_code(const QueryParameters& redirect, std::string_view state,
                               const AuthorizationServer& server);

/// The `error` and `error_description` of a reply as one safe line; empty if it has neither.
std::string oauth_error_text(const Json& reply);

}  // namespace raider
