#include "common/raider/front_end.h"

#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/install.h"
#include "common/text/text.h"

namespace raider {
namespace {

/// Spares most users the start of raider-provider, which takes as long as a short run.
bool may_have_aliases() {
  try {
    const std::string config =
        read_file_if_exists(get_env("HOME").value_or("") + "/.raider/config.yml").value_or("");
    return contains(config, "providers") || !is_utf8(config);
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

ProviderAliases stored_aliases() {
  if (!may_have_aliases()) return {};
  // A home config that does not parse is for the first run to report.
  const Captured listed = capture({.argv = {find_program("raider-provider"), "list", "--json"},
                                   .environment = {{"RAIDER_KEYS_FD", std::nullopt}}});
  ProviderAliases aliases;
  for (const Json& entry : Json::try_parse(listed.out).value_or(Json())["providers"].items())
    aliases[entry["alias"].text()] = entry["credential_env"].text();
  return aliases;
}

Keys withdraw_keys(const ProviderAliases& aliases) {
  Keys keys = Keys::from_environment();
  for (const auto& [alias, variable] : aliases) keys.add_secret(get_env(variable).value_or(""));
  keys.wipe_environment();
  return keys;
}

RpcCommand::RpcCommand(const std::vector<std::string>& arguments, const Keys& keys)
    : Command{.argv = {find_program("raider"), "--rpc"}}, keys_(keys.hand_over_all(*this)) {
  argv.insert(argv.end(), arguments.begin(), arguments.end());
}

std::string exit_explanation(std::string_view errors, ExitStatus status) {
  if (trim(errors).empty() || status.signal != 0) return "raider " + status.text();
  return plain_text(last_characters(trim(errors), 2000));
}

}  // namespace raider
