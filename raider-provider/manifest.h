#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json.h"
#include "common/net/url.h"

namespace raider {

/// What a provider claims about itself. All its text but `extensions` is safe on a terminal.
struct Manifest {
  struct Endpoint {
    std::string id;
    std::string dialect;
    /// As published, and as read.
    std::string base_url;
    Url url;
    /// Both empty without auth.
    std::string auth_ref;
    std::string auth_type;
  };
  struct Auth {
    std::string id;
    std::string type;
  };
  struct Model {
    std::string id;
    std::string endpoint_ref;
    std::map<std::string, bool> capabilities;
  };

  std::string provider_id;
  std::string issuer;
  std::vector<Endpoint> endpoints;
  std::vector<Auth> auth;
  std::vector<Model> models;
  Json extensions = Json::object();

  /// Throws an Error that names the first fault and its place.
  static Manifest parse(std::string_view text);

  /// Returns the manifest with all defaults filled in.
  [[nodiscard]] Json to_json() const;
};

}  // namespace raider
