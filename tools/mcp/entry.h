#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/http/message.h"
#include "common/json/json.h"

namespace raider {

/// A configured server, with its variables expanded. Equal entries share a connection.
struct ServerEntry {
  /// Reads one of the `servers` of the command `servers`. Never throws: see `barred`.
  static ServerEntry from(const Json& server, const Json& command);

  std::string name;
  std::string scope;
  std::string transport = "stdio";
  /// Its status if it is not to start, such as "invalid" or "pending", and why.
  std::string barred;
  std::string reason;
  std::set<std::string> unset_variables;

  std::vector<std::string> argv;
  std::string directory;
  /// A plugin's, made when its server starts.
  std::string data_folder;
  std::map<std::string, std::string> environment;

  std::string url;
  HttpHeaders headers;

  double start_seconds = 30;
  double call_seconds = 300;
  std::size_t max_characters = 100'000;
  bool accepts_defaults = false;

  bool operator==(const ServerEntry&) const = default;
};

}  // namespace raider
