#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/http/message.h"
#include "common/json/json.h"

namespace raider {

/// The `oauth` of an entry, for an authorization server at which raider cannot register itself.
struct OAuthSettings {
  std::string client_id;
  std::string client_secret;
  /// The port of the redirect; 0 takes any.
  int callback_port = 0;
  std::vector<std::string> scopes;
  /// The authorization server's metadata, where it is not at a well-known place.
  std::string metadata_url;
  /// A variable that these settings name and that is not set. Only a login minds that.
  std::string unset_variable;

  bool operator==(const OAuthSettings&) const = default;
};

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
  std::vector<std::string> ignored_keys;

  std::vector<std::string> argv;
  std::string directory;
  /// A plugin's data folder is made when its server starts.
  std::string data_folder;
  std::map<std::string, std::string> environment;

  std::string url;
  HttpHeaders headers;
  OAuthSettings oauth;

  double start_seconds = 30;
  double call_seconds = 300;
  std::size_t max_characters = 100'000;
  /// Whether its forms are answered with their defaults, and whether a person can answer them.
  bool accepts_defaults = false;
  bool can_ask = false;
  /// Whether its tools are sent to the model however many tools there are.
  bool is_always_loaded = false;

  /// Whether `headers` has an Authorization, which then stands in for OAuth.
  [[nodiscard]] bool has_own_authorization() const;

  bool operator==(const ServerEntry&) const = default;
};

}  // namespace raider
