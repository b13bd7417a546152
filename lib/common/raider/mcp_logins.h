#pragma once

#include <string>

#include "common/os/environment.h"

namespace raider {

/// The folder in which raider-mcp keeps a JSON file for each OAuth login; empty without a HOME.
inline std::string mcp_login_folder() {
  const auto home = get_env("HOME");
  return home ? *home + "/.raider/mcp-logins" : "";
}

}  // namespace raider
