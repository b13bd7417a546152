#include "oauth/replies.h"

#include <algorithm>

#include "common/net/address.h"
#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_token_size = 64 * KiB;
/// A token is renewed when a tenth of its life is left, but no earlier than this.
constexpr double longest_margin_seconds = 60;

bool is_on_this_machine(const Url& url) {
  return url.host == "localhost" || url.host.ends_with(".localhost") ||
         classify_address(url.host).name == "loopback";
}

std::string_view without_final_slash(std::string_view text) {
  return text.substr(0, text.find_last_not_of('/') + 1);
}

/// Takes the text before the first of `ends` off the front of `text`.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

std::string take_value(std::string_view& text) {
  if (!text.starts_with('"')) return std::string(take_until(text, ", \t"));
  std::string value;
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '"'; ++at)
    value += text[at] == '\\' && at + 1 < text.size() ? text[++at] : text[at];
  text.remove_prefix(std::min(at + 1, text.size()));
  return value;
}

/// A token goes into a header and a form, and so must be one printable word.
std::string token_in(const Json& reply, std::string_view key) {
  const std::string& token = reply[key].text();
  if (token.size() > max_token_size)
    throw Error("its '{}' is longer than {}", key, size_text(max_token_size));
  if (!std::ranges::all_of(token, [](char c) { return c >= ' ' && c <= '~'; }))
    throw Error("its '{}' holds a character that no token may have", key);
  return token;
}

}  // namespace

bool is_private_channel(const Url& url) { return url.scheme == "https" || is_on_this_machine(url); }

Url checked_endpoint(std::string_view text, const Url& server) {
  try {
    Url url = Url::parse(text);
    if (!is_private_channel(url)) throw Error("it does not use https");
    if (is_on_this_machine(url) && !is_on_this_machine(server))
      throw Error("it is on this machine, and the server is not");
    if (is_address(url.host) && classify_address(url.host).reach == Reach::never)
      throw Error("no server has such an address");
    return url;
  } catch (const Error& error) {
    throw Error("refused the URL '{}': {}", one_line(text, 200), error.what());
  }
}

Challenge Challenge::parse(std::string_view header) {
  Challenge challenge;
  bool is_bearer = false;
  for (skip(header, ", \t"); !header.empty(); skip(header, ", \t")) {
    const std::string name = lower_case(take_until(header, "=, \t"));
    skip(header, " \t");
    if (!header.starts_with('=')) {
      is_bearer = name == "bearer";
      continue;
    }
    skip(header, "= \t");
    const std::string value = take_value(header);
    if (is_bearer && name == "error") challenge.error = value;
    if (is_bearer && name == "scope") challenge.scopes = split(value, ' ');
    if (is_bearer && name == "resource_metadata") challenge.resource_metadata = value;
  }
  return challenge;
}

ResourceMetadata ResourceMetadata::parse(const Json& document, const Url& server) {
  ResourceMetadata metadata{.resource = document.string("resource"),
                            .issuer = document["authorization_servers"].item(0).text(),
                            .scopes = document["scopes_supported"].strings()};
  const Url resource = checked_endpoint(metadata.resource, server);
  const std::string folder = std::string(without_final_slash(resource.path)) + '/';
  if (resource.origin() != server.origin() || !(server.path + '/').starts_with(folder))
    throw Error("it wants a token for another resource, '{}'", one_line(metadata.resource, 200));
  if (metadata.issuer.empty()) throw Error("it names no authorization server");
  checked_endpoint(metadata.issuer, server);
  return metadata;
}

AuthorizationServer AuthorizationServer::parse(const Json& document, std::string_view issuer,
                                               const Url& server) {
  const std::string& named = document.string("issuer");
  // Many servers disagree with themselves about a final slash, which leads to no other document.
  if (!issuer.empty() && without_final_slash(named) != without_final_slash(issuer))
    throw Error("the authorization server '{}' claims to be '{}'", one_line(issuer, 200),
                one_line(named, 200));
  if (!is_among("S256", document["code_challenge_methods_supported"].strings()))
    throw Error("its authorization server does not offer PKCE with S256");
  const auto endpoint = [&](const char* key) {
    return checked_endpoint(document.string(key), server).text;
  };
  const auto optional = [&](const char* key) {
    return document[key].text().empty() ? "" : endpoint(key);
  };
  return {
      .issuer = named,
      .authorization_endpoint = endpoint("authorization_endpoint"),
      .token_endpoint = endpoint("token_endpoint"),
      .registration_endpoint = optional("registration_endpoint"),
      .revocation_endpoint = optional("revocation_endpoint"),
      .auth_methods = document["token_endpoint_auth_methods_supported"].strings(),
      .offers_offline_access = is_among("offline_access", document["scopes_supported"].strings()),
      .names_itself = document["authorization_response_iss_parameter_supported"].flag()};
}

std::string AuthorizationServer::auth_method(bool has_secret) const {
  if (!has_secret) return "none";
  const bool takes_basic = auth_methods.empty() || is_among("client_secret_basic", auth_methods);
  return takes_basic ? "client_secret_basic" : "client_secret_post";
}

OAuthClient OAuthClient::parse(const Json& reply, const AuthorizationServer& server) {
  OAuthClient client{.id = token_in(reply, "client_id"),
                     .secret = token_in(reply, "client_secret")};
  if (client.id.empty()) throw Error("its reply has no 'client_id'");
  client.auth_method = reply["token_endpoint_auth_method"].text();
  if (client.secret.empty() ||
      !is_among(client.auth_method, {"none", "client_secret_basic", "client_secret_post"}))
    client.auth_method = server.auth_method(!client.secret.empty());
  return client;
}

Tokens Tokens::parse(const Json& reply, double now) {
  Tokens tokens{.access = token_in(reply, "access_token"),
                .refresh = token_in(reply, "refresh_token")};
  if (tokens.access.empty()) throw Error("its reply has no 'access_token'");
  if (lower_case(reply["token_type"].text()) == "dpop")
    throw Error("it issued a DPoP token, and raider can only use bearer tokens");
  const Json life = reply["expires_in"];
  if (const double seconds = parse_number(life.text()).value_or(life.number()); seconds > 0)
    tokens.renew_at = now + seconds - std::min(seconds / 10, longest_margin_seconds);
  return tokens;
}

QueryParameters query_parameters(std::string_view url) {
  url = take_until(url, "#");
  take_until(url, "?");
  skip(url, "?");
  QueryParameters parameters;
  for (const std::string& pair : split(replace_all(url, "+", " "), '&')) {
    std::string_view value = pair;
    const std::string name = percent_decode(take_until(value, "="));
    parameters.emplace(name, percent_decode(value.substr(value.empty() ? 0 : 1)));
  }
  return parameters;
}

std::string authorization_code(const QueryParameters& redirect, std::string_view state,
                               const AuthorizationServer& server) {
  const Json given(redirect);
  if (given["state"].text() != state) throw Error("that address belongs to another login");
  if ((given.has("iss") || server.names_itself) && given["iss"].text() != server.issuer)
    throw Error("the answer does not name '{}' as its issuer", one_line(server.issuer, 200));
  if (given.has("error")) throw Error("it was refused: {}", oauth_error_text(given));
  if (given["code"].text().empty()) throw Error("the answer has no code");
  return given["code"].text();
}

std::string oauth_error_text(const Json& reply) {
  const std::string code = one_line(reply["error"].text(), 60);
  const std::string words = one_line(reply["error_description"].text(), 300);
  return code + (code.empty() || words.empty() ? "" : ", ") + words;
}

}  // namespace raider
