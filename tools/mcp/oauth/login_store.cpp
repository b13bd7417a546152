#include "oauth/login_store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/digest/digest.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/mcp_logins.h"
#include "names.h"

namespace raider {
namespace {

constexpr mode_t private_file = 0600;
constexpr std::size_t digest_size = 32;

Login login_of(const Json& stored) {
  return {.issuer = stored["issuer"].text(),
          .token_endpoint = stored.string("token_endpoint"),
          .revocation_endpoint = stored["revocation_endpoint"].text(),
          .resource = stored["resource"].text(),
          .scopes = stored["scopes"].strings(),
          .client = {.id = stored.string("client_id"),
                     .secret = stored["client_secret"].text(),
                     .auth_method = stored["auth_method"].text()},
          .tokens = {.access = stored.string("access_token"),
                     .refresh = stored["refresh_token"].text(),
                     .renew_at = stored["renew_at"].number()}};
}

}  // namespace

LoginStore::LoginStore(const ServerEntry& entry) {
  if (const std::string folder = mcp_login_folder(); !folder.empty())
    stem_ = fmt::format("{}/{}-{}", folder, name_part(entry.name),
                        sha256_hex(entry.name + '\n' + entry.url).substr(0, digest_size));
}

bool LoginStore::exists() const { return !stem_.empty() && raider::exists(stem_ + ".json"); }

std::optional<Login> LoginStore::load() const {
  const auto text = stem_.empty() ? std::nullopt : read_file_if_exists(stem_ + ".json");
  if (!text) return std::nullopt;
  try {
    return login_of(Json::parse(without_bom(*text)));
  } catch (const Error& error) {
    throw Error("cannot use '{}.json': {}", stem_, error.what());
  }
}

Login LoginStore::load_if_usable() const {
  try {
    return load().value_or(Login{});
  } catch (const Error&) {
    return {};
  }
}

void LoginStore::save(const Login& login) const {
  const Json stored = Json::object({{"issuer", login.issuer},
                                    {"token_endpoint", login.token_endpoint},
                                    {"revocation_endpoint", login.revocation_endpoint},
                                    {"resource", login.resource},
                                    {"scopes", login.scopes},
                                    {"client_id", login.client.id},
                                    {"client_secret", login.client.secret},
                                    {"auth_method", login.client.auth_method},
                                    {"access_token", login.tokens.access},
                                    {"refresh_token", login.tokens.refresh},
                                    {"renew_at", login.tokens.renew_at}});
  write_atomically(file_to_write(".json"), stored.pretty() + '\n', private_file);
}

void LoginStore::remove() const {
  forget_challenge();
  if (::unlink((stem_ + ".json").c_str()) != 0 && errno != ENOENT)
    throw SysError("cannot remove '{}.json'", stem_);
}

Fd LoginStore::lock() const { return lock_with(LOCK_EX); }

Fd LoginStore::try_lock() const { return lock_with(LOCK_EX | LOCK_NB); }

Fd LoginStore::lock_with(int operation) const {
  // The lock has a file of its own, since the login's is replaced.
  Fd file = Fd::open(file_to_write(".lock"), O_RDWR | O_CREAT, private_file);
  if (::flock(file.get(), operation) == 0) return file;
  if (errno != EWOULDBLOCK) throw SysError("cannot lock '{}.lock'", stem_);
  return {};
}

void LoginStore::save_challenge(const std::string& header) const {
  write_atomically(file_to_write(".challenge"), header, private_file);
}

Challenge LoginStore::load_challenge() const {
  return Challenge::parse(read_file_if_exists(file_to_write(".challenge")).value_or(""));
}

void LoginStore::forget_challenge() const { ::unlink((stem_ + ".challenge").c_str()); }

std::string LoginStore::file_to_write(std::string_view extension) const {
  if (stem_.empty()) throw Error("HOME is not set, so there is no place for a login");
  make_directories(parent_of(stem_), 0700);
  return stem_ + std::string(extension);
}

}  // namespace raider
