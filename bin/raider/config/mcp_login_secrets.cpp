#include "config/mcp_login_secrets.h"

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/mcp_logins.h"

namespace raider {
namespace {

Json stored_login(const std::string& path) {
  try {
    return Json::parse(without_bom(read_file(path)));
  } catch (const Error&) {
    return {};  // raider-mcp reports a file that cannot be used
  }
}

}  // namespace

void hide_mcp_logins(Keys& keys) {
  const std::string folder = mcp_login_folder();
  if (!is_directory(folder)) return;
  for (const std::string& name : list_directory(folder)) {
    if (!name.ends_with(".json")) continue;
    const Json login = stored_login(join_path(folder, name));
    for (const char* key : {"access_token", "refresh_token", "client_secret"})
      keys.add_secret(login[key].text());
  }
}

}  // namespace raider
