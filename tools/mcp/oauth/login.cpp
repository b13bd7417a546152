#include "oauth/login.h"

#include <unistd.h>

#include <algorithm>

#include "common/digest/digest.h"
#include "common/json/jsonl.h"
#include "common/os/child.h"
#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/random.h"
#include "common/raider/program.h"
#include "oauth/discovery.h"
#include "oauth/login_store.h"
#include "oauth/redirect_listener.h"
#include "oauth/requests.h"

namespace raider {
namespace {

constexpr double patience_seconds = 600;

/// PKCE's S256: the verifier's digest in unpadded base64url.
std::string code_challenge(const std::string& verifier) {
  const std::string hex = sha256_hex(verifier);
  std::string digest;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    digest += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  return replace_all(replace_all(replace_all(to_base64(digest), "+", "-"), "/", "_"), "=", "");
}

void open_browser(const std::string& url) {
  const bool has_desktop = get_env("DISPLAY") || get_env("WAYLAND_DISPLAY");
  const std::string browser = get_env("BROWSER").value_or(has_desktop ? "xdg-open" : "");
  if (browser.empty()) return;
  // The shell leaves the browser behind, which must outlive us.
  Child::spawn({.argv = {"sh", "-c", R"($0 "$1" </dev/null >/dev/null 2>&1 &)", browser, url},
                .group = Group::session})
      .wait();
}

class LoginFlow {
 public:
  LoginFlow(const ServerEntry& entry, const LoginOptions& options)
      : entry_(entry),
        options_(options),
        store_(entry),
        before_(store_.load_if_usable()),
        target_(discover_login(http_, entry, store_.load_challenge())),
        listener_(poller_, entry.oauth.callback_port,
                  [this](const std::string& target) { return take_redirect(target); }) {}

  void run() {
    const AuthorizationServer& authority = target_.authority;
    Login login{.issuer = authority.issuer,
                .token_endpoint = authority.token_endpoint,
                .revocation_endpoint = authority.revocation_endpoint,
                .resource = target_.resource,
                .scopes = scopes()};
    login.client = entry_.oauth.client_id.empty() ? register_client(login.scopes) : given_client();
    const std::string verifier = random_hex(64);
    const std::string code = await_code(authorization_url(login, verifier));
    const ClientPost post(login.token_endpoint, login.client,
                          {{"grant_type", "authorization_code"},
                           {"code", code},
                           {"code_verifier", verifier},
                           {"redirect_uri", redirect_uri()},
                           {"resource", login.resource}});
    try {
      login.tokens = Tokens::parse(oauth_reply(http_.fetch(post.request())), epoch_seconds());
    } catch (const Error& error) {
      throw Error("its authorization server gave no token: {}", error.what());
    }
    const Fd lock = store_.lock();
    store_.save(login);
    store_.forget_challenge();
  }

 private:
  /// A login for more rights keeps those of the one before.
  [[nodiscard]] std::vector<std::string> scopes() const {
    std::vector<std::string> wanted =
        options_.scopes.empty() ? entry_.oauth.scopes : options_.scopes;
    if (wanted.empty()) {
      if (before_.issuer == target_.authority.issuer) wanted = before_.scopes;
      wanted.insert(wanted.end(), target_.scopes.begin(), target_.scopes.end());
    }
    // Alone, this scope would replace the default ones.
    if (!wanted.empty() && target_.authority.offers_offline_access)
      wanted.emplace_back("offline_access");
    std::ranges::sort(wanted);
    wanted.erase(std::ranges::unique(wanted).begin(), wanted.end());
    return wanted;
  }

  /// A client that was registered by hand for a fixed port has the form that Claude Code uses.
  [[nodiscard]] std::string redirect_uri() const {
    return fmt::format("http://{}:{}/callback",
                       entry_.oauth.callback_port != 0 ? "localhost" : "127.0.0.1",
                       listener_.port());
  }

  [[nodiscard]] OAuthClient given_client() const {
    const OAuthSettings& given = entry_.oauth;
    if (!given.unset_variable.empty())
      throw Error("the variable '{}' is not set", given.unset_variable);
    if (!given.client_secret.empty() && before_.client.id == given.client_id &&
        before_.issuer != target_.authority.issuer)
      throw Error(
          "its authorization server is now '{}', and the client's secret is for '{}'\nhint: if "
          "that is right, log out first",
          one_line(target_.authority.issuer, 200), one_line(before_.issuer, 200));
    return {given.client_id, given.client_secret,
            target_.authority.auth_method(!given.client_secret.empty())};
  }

  /// Each login registers anew, so a client never outlives its port or meets another issuer.
  OAuthClient register_client(const std::vector<std::string>& scopes) {
    const AuthorizationServer& authority = target_.authority;
    const bool needs_secret =
        !authority.auth_methods.empty() && !is_among("none", authority.auth_methods);
    Json wish = Json::object({{"client_name", "raider"},
                              {"application_type", "native"},
                              {"redirect_uris", Json::array({redirect_uri()})},
                              {"grant_types", Json::array({"authorization_code", "refresh_token"})},
                              {"response_types", Json::array({"code"})},
                              {"token_endpoint_auth_method", authority.auth_method(needs_secret)}});
    const std::string body = wish.set_if_any("scope", join(scopes, " ")).dump();
    HttpRequest request = oauth_request(authority.registration_endpoint);
    request.method = "POST";
    request.body = {body};
    request.headers.emplace_back("Content-Type", "application/json");
    try {
      if (request.url.empty()) throw Error("it takes only clients that it knows");
      return OAuthClient::parse(oauth_reply(http_.fetch(std::move(request))), authority);
    } catch (const Error& error) {
      throw Error(
          "cannot register with its authorization server: {}\nhint: register a client with the "
          "service, and put its id into 'oauth.clientId' of the entry",
          error.what());
    }
  }

  [[nodiscard]] std::string authorization_url(const Login& login,
                                              const std::string& verifier) const {
    const std::string& endpoint = target_.authority.authorization_endpoint;
    return endpoint + (contains(endpoint, "?") ? '&' : '?') +
           form_text({{"response_type", "code"},
                      {"client_id", login.client.id},
                      {"redirect_uri", redirect_uri()},
                      {"code_challenge", code_challenge(verifier)},
                      {"code_challenge_method", "S256"},
                      {"state", state_},
                      {"scope", join(login.scopes, " ")},
                      // OpenID Connect ignores offline_access without this.
                      {"prompt", is_among("offline_access", login.scopes) ? "consent" : ""},
                      {"resource", login.resource}});
  }

  std::string await_code(const std::string& url) {
    print_aside(fmt::format(
        "To log in, open this page:\n\n  {}\n\nIf the browser is on another machine, its last page "
        "will not load. Paste the address of that page here.\n",
        url));
    if (options_.opens_browser) open_browser(url);
    LineBuffer lines(MiB);
    Poller::Watch typed;
    // A job in the background that reads its terminal is stopped.
    if (const pid_t reader = ::tcgetpgrp(STDIN_FILENO); reader < 0 || reader == ::getpgrp())
      typed = poller_.on_readable(STDIN_FILENO, [&] {
        if (!lines.fill(STDIN_FILENO)) typed.reset();
        while (const auto line = lines.next()) take_pasted(trim(*line));
      });
    if (!poller_.wait_until([this] { return redirect_.has_value(); }, patience_seconds))
      throw Error("no answer came within {} minutes", patience_seconds / 60);
    return authorization_code(*redirect_, state_, target_.authority);
  }

  /// Any page can make the browser ask for our port, so only the right state counts.
  bool take_redirect(std::string_view url) {
    QueryParameters parameters = query_parameters(url);
    if (parameters["state"] != state_) return false;
    redirect_ = std::move(parameters);
    return true;
  }

  void take_pasted(std::string_view line) {
    if (!contains(line, "?") && !target_.authority.names_itself)
      redirect_ = {{"code", percent_decode(line)}, {"state", state_}};
    else if (!take_redirect(line))
      warn("that is not the address of this login's last page; paste all of it");
  }

  const ServerEntry& entry_;
  const LoginOptions& options_;
  Poller poller_;
  HttpClient http_{poller_};
  LoginStore store_;
  Login before_;
  LoginTarget target_;
  std::string state_ = random_hex(32);
  std::optional<QueryParameters> redirect_;
  RedirectListener listener_;
};

void revoke(const Login& login) {
  Poller poller;
  HttpClient http(poller);
  for (const std::string& token : {login.tokens.refresh, login.tokens.access}) {
    if (token.empty()) continue;
    const ClientPost post(login.revocation_endpoint, login.client, {{"token", token}});
    if (!http.fetch(post.request()).ok())
      return warn("the service did not confirm that it has revoked the tokens");
  }
}

}  // namespace

void log_in(const ServerEntry& entry, const LoginOptions& options) {
  if (entry.has_own_authorization())
    throw Error("its 'headers' hold an Authorization, which is sent in place of a login");
  LoginFlow(entry, options).run();
}

bool log_out(const ServerEntry& entry) {
  const LoginStore store(entry);
  if (!store.exists()) return false;
  const Fd lock = store.lock();
  const Login login = store.load_if_usable();
  store.remove();
  if (!login.revocation_endpoint.empty()) revoke(login);
  return true;
}

}  // namespace raider
