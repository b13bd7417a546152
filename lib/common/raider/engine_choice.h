#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/json/json.h"
#include "common/raider/keys.h"
#include "common/raider/options.h"

namespace raider {

/// The engine and its options, as the driver and raider-engine both take them.
/// One object holds all: `engine`, `model`, `api_key`, `url` and whatever else -o names.
class EngineFlags {
 public:
  /// -e, -m, -k, --effort and -o. They refer to this object.
  std::vector<Option> options();
  /// What -o said; integers, decimals, true and false have their JSON types.
  [[nodiscard]] const Json& assignments() const { return assignments_; }
  /// What -e, -m, -k and --effort said, which wins.
  [[nodiscard]] const Json& named() const { return named_; }
  /// The key of -k or -o api_key=; empty if there is none.
  [[nodiscard]] std::string key() const {
    return (named_.has("api_key") ? named_ : assignments_)["api_key"].text();
  }
  void set_key(const std::string& key) { named_.set_if_any("api_key", key); }

 private:
  Json assignments_ = Json::object();
  Json named_ = Json::object();
};

/// Returns the engine options that RAIDER_ENGINE, RAIDER_MODEL, RAIDER_URL and RAIDER_REPLAY give.
Json engine_options_from_environment();

struct EngineChoice {
  std::string engine;
  /// Empty for an engine without a default, and where a local server has to be asked.
  std::string model;
  /// Holds all options but `engine`, `model` and `api_key`.
  Json options = Json::object();
};

/// Settles the merged `options`: without an engine the first key decides, without a model the
/// engine's default. What they leave open comes from the variables of the vendor's SDK, for which
/// `environment` goes before the real one. An `api_key` moves to `keys`. Throws ConfigError.
EngineChoice choose_engine(Json options, Keys& keys,
                           const std::map<std::string, std::string>& environment = {});

/// Adds to `keys` the values in `headers` or `extra_body` whose names mark them as secrets.
void learn_secrets_in(const Json& members, Keys& keys);

}  // namespace raider
