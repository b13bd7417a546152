// What servers and browsers send during a login. The input is read as each of those things.
#include <algorithm>

#include "fuzz.h"
#include "oauth/replies.h"
#include "oauth/requests.h"

namespace raider {
namespace {

const char* const issuer = "https://auth.example";

bool is_one_line(const std::string& text) {
  return plain_text(text) == text && !contains(text, "\n");
}

void read_documents(const Json& document) {
  const Url server = Url::parse("https://mcp.example/team/mcp");
  if (const auto resource =
          unless_refused([&] { return ResourceMetadata::parse(document, server); }))
    require(Url::parse(resource->resource).origin() == server.origin() &&
                Url::parse(resource->issuer).scheme == "https",
            "a token is asked for only for this server, and over TLS");
  if (const auto authority =
          unless_refused([&] { return AuthorizationServer::parse(document, issuer, server); }))
    for (const std::string& url :
         {authority->authorization_endpoint, authority->token_endpoint,
          authority->registration_endpoint, authority->revocation_endpoint})
      require(url.empty() || (Url::parse(url).scheme == "https" && is_one_line(url)),
              "each endpoint uses TLS and is safe on a terminal");
  if (const auto client = unless_refused([&] { return OAuthClient::parse(document, {}); }))
    for (const auto& [name, value] : ClientPost(issuer, *client, {}).request().headers)
      require(is_one_line(value), "no client can add a header");
  if (const auto tokens = unless_refused([&] { return Tokens::parse(document, 1); }))
    require(!tokens->access.empty() && is_one_line(tokens->access + tokens->refresh) &&
                tokens->renew_at >= 0,
            "a token fits into a header");
  require(is_one_line(oauth_error_text(document)), "an error is safe on a terminal");
}

}  // namespace

void fuzz(std::string_view input) {
  if (const auto document = Json::try_parse(input)) read_documents(*document);

  require(std::ranges::none_of(
              Challenge::parse(input).scopes,
              [](const std::string& scope) { return scope.empty() || contains(scope, " "); }),
          "a scope is one word");

  QueryParameters redirect = query_parameters(input);
  const AuthorizationServer authority{.issuer = issuer, .names_itself = true};
  if (const auto code =
          unless_refused([&] { return authorization_code(redirect, "s1", authority); })) {
    require(redirect["state"] == "s1" && redirect["iss"] == issuer,
            "only our own login gives a code");
    require(query_parameters("?" + form_text({{"code", *code}}))["code"] == *code,
            "the code is sent as it came");
  }
}

}  // namespace raider
