#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/os/fd.h"
#include "entry.h"
#include "oauth/replies.h"

namespace raider {

/// All that is needed to use, renew and revoke the tokens for one server.
struct Login {
  std::string issuer;
  std::string token_endpoint;
  std::string revocation_endpoint;
  std::string resource;
  /// The scopes that were asked for.
  std::vector<std::string> scopes;
  OAuthClient client;
  Tokens tokens;
};

/// The files that hold one server's login. They are named after the server's name and whole URL, so
/// an entry that points elsewhere finds no token.
class LoginStore {
 public:
  explicit LoginStore(const ServerEntry& entry);

  [[nodiscard]] bool exists() const;
  /// The result is empty if there is no login. Throws an Error if its file is damaged.
  [[nodiscard]] std::optional<Login> load() const;
  /// Loads the login. One that is missing or damaged comes back without a token.
  [[nodiscard]] Login load_if_usable() const;
  /// Only the owner can read the file. The caller holds the lock.
  void save(const Login& login) const;
  /// The caller holds the lock.
  void remove() const;

  /// The lock lasts as long as the descriptor. `try_lock` gives none while another process has it.
  [[nodiscard]] Fd lock() const;
  [[nodiscard]] Fd try_lock() const;

  /// Keeps the WWW-Authenticate header of a refused request, so that the next login asks for the
  /// scopes that it names.
  void save_challenge(const std::string& header) const;
  [[nodiscard]] Challenge load_challenge() const;
  void forget_challenge() const;

 private:
  [[nodiscard]] std::string file_to_write(std::string_view extension) const;
  [[nodiscard]] Fd lock_with(int operation) const;

  /// The path without its extension; empty without a HOME.
  std::string stem_;
};

}  // namespace raider
