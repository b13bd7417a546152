#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/raider/keys.h"
#include "link.h"
#include "oauth/login_store.h"
#include "oauth/requests.h"

namespace raider {

/// The access token with which one link makes its requests, and its renewal.
///
/// A refresh token may work only once. So a renewal takes the login's lock and reads its file
/// again: of several raiders one refreshes, and the others find the result.
class BearerToken {
 public:
  /// `on_renewed` runs at the end of each renewal, with the reason if it has failed.
  BearerToken(LinkHost& host, const ServerEntry& entry,
              std::function<void(const std::optional<RpcError>&)> on_renewed);

  /// The token is empty where there is no login.
  [[nodiscard]] const std::string& current() const { return login_.tokens.access; }
  [[nodiscard]] bool is_due() const;
  [[nodiscard]] bool is_renewing() const { return is_renewing_; }
  /// Starts to replace the current token, unless that is under way.
  void renew();
  /// Takes up a login that was made elsewhere meanwhile, and returns whether there was one.
  bool adopts_newer_login();

  /// Keeps the scopes that a refusal names for the next login.
  void note_refusal(const HttpResponse& response) const;
  /// An error that names the command with which to log in.
  [[nodiscard]] RpcError needs_login(std::string_view why) const;
  /// A server may quote its token, in an error above all. This hides every one that we have held.
  [[nodiscard]] Json redacted(const Json& message) const;

 private:
  void adopt(Login login);
  void renew_once_locked();
  void take_refreshed();
  void end_renewal(const std::optional<RpcError>& failure);

  LinkHost& host_;
  std::string server_name_;
  std::function<void(const std::optional<RpcError>&)> on_renewed_;
  LoginStore store_;
  Login login_;
  Keys secrets_;
  bool is_renewing_ = false;
  Fd lock_;
  Poller::Watch next_try_;
  std::optional<ClientPost> post_;
  std::optional<HttpTransfer> transfer_;
};

}  // namespace raider
