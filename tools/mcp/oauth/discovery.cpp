#include "oauth/discovery.h"

#include "common/os/error.h"
#include "oauth/requests.h"
#include "protocol.h"

namespace raider {
namespace {

constexpr int max_redirects = 3;

/// The scheme, host and port as they were written, since an issuer is compared as text.
std::string site_of(const Url& url) {
  return url.text.substr(0, url.text.find('/', url.text.find("://") + 3));
}

std::string path_of(const Url& url) {
  return url.path.substr(0, url.path.find_last_not_of('/') + 1);
}

class Discovery {
 public:
  Discovery(HttpClient& http, const ServerEntry& entry)
      : http_(http), entry_(entry), server_(Url::parse(entry.url)) {
    if (!is_private_channel(server_))
      throw Error("its URL does not use https, so anybody on the way could read the token");
  }

  LoginTarget run(const Challenge& earlier) {
    const HttpResponse refusal = knock();
    const Challenge challenge = Challenge::parse(refusal.header("www-authenticate"));
    const Json document =
        resource_document(challenge.resource_metadata.empty() ? earlier.resource_metadata
                                                              : challenge.resource_metadata);
    LoginTarget target{.resource = site_of(server_) + path_of(server_), .scopes = challenge.scopes};
    target.scopes.insert(target.scopes.end(), earlier.scopes.begin(), earlier.scopes.end());
    if (document.is_null()) {
      target.authority = own_authority(refusal.status);
      return target;
    }
    const ResourceMetadata metadata = ResourceMetadata::parse(document, server_);
    const Json described = authority_document(metadata.issuer);
    if (described.is_null())
      throw Error("its authorization server '{}' does not describe itself",
                  one_line(metadata.issuer, 200));
    target.authority = AuthorizationServer::parse(
        described, entry_.oauth.metadata_url.empty() ? metadata.issuer : "", server_);
    target.resource = metadata.resource;
    if (target.scopes.empty()) target.scopes = metadata.scopes;
    return target;
  }

 private:
  /// Makes a request without a token, to hear the server's challenge.
  HttpResponse knock() {
    const std::string body =
        Json::object({{"jsonrpc", "2.0"},
                      {"id", 1},
                      {"method", "initialize"},
                      {"params", Json::object({{"protocolVersion", handshake_revisions().front()},
                                               {"capabilities", Json::object()},
                                               {"clientInfo", our_identity()}})}})
            .dump();
    HttpRequest request = oauth_request(entry_.url);
    request.method = "POST";
    request.body = {body};
    request.headers = entry_.headers;
    request.headers.emplace_back("Accept", "application/json, text/event-stream");
    request.headers.emplace_back("Content-Type", "application/json");
    HttpResponse response = http_.fetch(std::move(request));
    if (response.status == 0) throw Error("{}", response.error);
    return response;
  }

  /// The JSON object at the first of `urls` that has one; null if none has.
  Json first_document(const std::vector<std::string>& urls) {
    for (std::string url : urls) {
      HttpResponse response;
      for (int hop = 0; hop <= max_redirects && !url.empty(); ++hop) {
        response = http_.fetch(oauth_request(checked_endpoint(url, server_).text));
        url = response.redirect;
      }
      if (response.fault != HttpFault::none) throw Error("{}", response.error);
      const auto document = Json::try_parse(without_bom(response.body));
      if (response.ok() && document && document->is_object()) return *document;
    }
    return {};
  }

  Json resource_document(const std::string& named) {
    if (!named.empty()) return first_document({named});
    const std::string root = site_of(server_) + "/.well-known/oauth-protected-resource";
    return first_document({root + path_of(server_), root});
  }

  Json authority_document(const std::string& issuer) {
    if (!entry_.oauth.metadata_url.empty()) return first_document({entry_.oauth.metadata_url});
    const Url url = Url::parse(issuer);
    const std::string site = site_of(url);
    const std::string path = path_of(url);
    std::vector<std::string> urls{site + "/.well-known/oauth-authorization-server" + path,
                                  site + "/.well-known/openid-configuration" + path};
    if (!path.empty()) urls.push_back(site + path + "/.well-known/openid-configuration");
    return first_document(urls);
  }

  /// A server of the revision 2025-03-26 is its own authorization server, with fixed paths where
  /// it has no metadata.
  AuthorizationServer own_authority(int status) {
    const std::string site = site_of(server_);
    if (const Json described = authority_document(site); !described.is_null())
      return AuthorizationServer::parse(described, entry_.oauth.metadata_url.empty() ? site : "",
                                        server_);
    if (status != 401) throw Error("it asks for none (it answered with HTTP {})", status);
    return {.issuer = site,
            .authorization_endpoint = site + "/authorize",
            .token_endpoint = site + "/token",
            .registration_endpoint = site + "/register"};
  }

  HttpClient& http_;
  const ServerEntry& entry_;
  Url server_;
};

}  // namespace

LoginTarget discover_login(HttpClient& http, const ServerEntry& entry, const Challenge& earlier) {
  return Discovery(http, entry).run(earlier);
}

}  // namespace raider
