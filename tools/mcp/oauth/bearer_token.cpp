#include "oauth/bearer_token.h"

#include "common/os/clock.h"
#include "common/os/error.h"
#include "names.h"

namespace raider {
namespace {

constexpr double lock_retry_seconds = 0.02;

}  // namespace

BearerToken::BearerToken(LinkHost& host, const ServerEntry& entry,
                         std::function<void(const std::optional<RpcError>&)> on_renewed)
    : host_(host), server_name_(entry.name), on_renewed_(std::move(on_renewed)), store_(entry) {
  try {
    adopt(store_.load().value_or(Login{}));
  } catch (const Error& error) {
    throw Error("{}", needs_login(error.what()).message);
  }
}

bool BearerToken::is_due() const {
  const Tokens& tokens = login_.tokens;
  return !tokens.refresh.empty() && tokens.renew_at > 0 && epoch_seconds() >= tokens.renew_at;
}

void BearerToken::renew() {
  if (!std::exchange(is_renewing_, true))
    next_try_ = host_.poller.after(0, [this] { renew_once_locked(); });
}

bool BearerToken::adopts_newer_login() {
  const std::string before = current();
  if (Login stored = store_.load_if_usable(); !stored.tokens.access.empty())
    adopt(std::move(stored));
  return current() != before;
}

void BearerToken::renew_once_locked() {
  try {
    if (!store_.exists()) return end_renewal(needs_login("it needs a login"));
    lock_ = store_.try_lock();
    if (!lock_) {
      next_try_ = host_.poller.after(lock_retry_seconds, [this] { renew_once_locked(); });
      return;
    }
    const std::string stale = current();
    adopt(store_.load().value_or(Login{}));
    if (current() != stale && !is_due()) return end_renewal(std::nullopt);
    if (login_.tokens.refresh.empty()) return end_renewal(needs_login("its login has expired"));
    post_.emplace(login_.token_endpoint, login_.client,
                  FormFields{{"grant_type", "refresh_token"},
                             {"refresh_token", login_.tokens.refresh},
                             {"resource", login_.resource}});
    transfer_.emplace(host_.http(), post_->request(),
                      HttpTransfer::Handlers{.on_end = [this] { take_refreshed(); }});
  } catch (const Error& error) {
    end_renewal(needs_login(error.what()));
  }
}

void BearerToken::take_refreshed() {
  const HttpResponse& response = transfer_->response();
  std::optional<RpcError> failure;
  try {
    Login login = login_;
    login.tokens = Tokens::parse(oauth_reply(response), epoch_seconds());
    if (login.tokens.refresh.empty()) login.tokens.refresh = login_.tokens.refresh;
    adopt(login);
    store_.save(login);
  } catch (const Error& error) {
    const std::string why = "cannot renew its login: " + redacted(error.what()).text();
    const bool may_pass =
        response.fault != HttpFault::none || response.status == 429 || response.status >= 500;
    failure = may_pass ? RpcError(LinkFault::broken, why) : needs_login(why);
  }
  end_renewal(failure);
}

void BearerToken::end_renewal(const std::optional<RpcError>& failure) {
  lock_.close();
  is_renewing_ = false;
  on_renewed_(failure);
}

void BearerToken::adopt(Login login) {
  login_ = std::move(login);
  for (const std::string* secret :
       {&login_.tokens.access, &login_.tokens.refresh, &login_.client.secret})
    secrets_.add_secret(*secret);
}

void BearerToken::note_refusal(const HttpResponse& response) const {
  const std::string header = response.header("www-authenticate");
  try {
    // A token that has merely expired must not displace a wish for more rights.
    const bool is_news = response.status == 403 || current().empty();
    if (is_news && !Challenge::parse(header).scopes.empty()) store_.save_challenge(header);
  } catch (const Error&) {
    // The login that follows writes to the same folder, and reports what is wrong with it.
    return;
  }
}

RpcError BearerToken::needs_login(std::string_view why) const {
  return {LinkFault::needs_login,
          fmt::format("{}\nhint: run 'raider mcp login {}'", why, name_part(server_name_))};
}

Json BearerToken::redacted(const Json& message) const {
  return !current().empty() && secrets_.is_in(message.dump()) ? secrets_.redacted(message)
                                                              : message;
}

}  // namespace raider
