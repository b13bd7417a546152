#include "common/raider/secret_variables.h"

#include <algorithm>
#include <array>

#include "common/os/files.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

bool is_secret_name(std::string_view given) {
  const std::string name = '_' + upper_case(given) + '_';
  const auto has = [&](std::string_view part) { return contains(name, part); };
  const auto ends = [&](std::string_view part) { return name.ends_with(part); };
  constexpr std::array anywhere{"TOKEN_", "SECRET_", "PASSWORD_", "PASSWD_", "PASSPHRASE_"};
  constexpr std::array last{"_KEY_",  "APIKEY_",       "_PASS_",    "_PAT_",
                            "_AUTH_", "_CREDENTIALS_", "MYSQL_PWD_"};
  // These say something about a secret.
  constexpr std::array about{"_FILE_", "_PATH_", "_DIR_", "_URL_",  "_URI_",     "_ENDPOINT_",
                             "_NAME_", "_ID_",   "_CMD_", "_TYPE_", "_COMMAND_", "PUBLIC_KEY_"};
  return (std::ranges::any_of(anywhere, has) || std::ranges::any_of(last, ends)) &&
         std::ranges::none_of(about, ends);
}

/// Returns a part of `value`, which is empty if there is no password.
std::string_view password_of_url(std::string_view value) {
  const std::size_t scheme = value.find("://");
  if (scheme == std::string_view::npos) return {};
  const std::string_view rest = value.substr(scheme + 3);
  const std::string_view authority = rest.substr(0, rest.find_first_of("/ "));
  const std::size_t at = authority.rfind('@');
  const std::size_t colon = authority.find(':');
  return at == std::string_view::npos || colon > at ? std::string_view()
                                                    : authority.substr(colon + 1, at - colon - 1);
}

bool could_be_a_word(std::string_view secret) {
  return secret.size() < 8 ||
         (secret.size() < 16 &&
          secret.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-") == std::string_view::npos);
}

}  // namespace

std::optional<VariableSecret> secret_of_variable(std::string_view name, std::string_view value) {
  std::string_view secret = password_of_url(value);
  if (secret.empty() && is_secret_name(name)) {
    secret = trim(value);
    const bool is_setting = secret.size() < 8 && (parse_flag(secret) || parse_number(secret));
    if (is_setting || (secret.starts_with('/') && exists(std::string(secret)))) return std::nullopt;
  }
  if (secret.empty()) return std::nullopt;
  if (!could_be_a_word(secret)) return VariableSecret{.text = std::string(secret)};
  const std::string_view before = value.substr(0, secret.begin() - value.begin());
  return VariableSecret{std::string(name) + '=' + std::string(before), std::string(secret)};
}

}  // namespace raider
