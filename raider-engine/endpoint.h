#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/engine_choice.h"

namespace raider {

struct Dialect;

/// A provider: a row of the table in endpoint.cpp. Whatever sets it apart from the others of its
/// dialect is a column here, so that no dialect asks for an engine's name.
struct Engine {
  std::string_view name;
  const Dialect* dialect;
  std::string_view url;
  std::string_view output_limit_field = "max_tokens";
  bool caches_on_request = false;
};

/// Where requests go and what they ask for.
struct Endpoint {
  Engine engine;
  std::string model;
  /// Without a final slash.
  std::string url;
  /// Empty only with a custom URL.
  std::string key;
  std::optional<std::int64_t> output_limit;
  std::optional<double> temperature;
  double stall_seconds = 0;
};

/// Throws an Error that says what to set.
Endpoint find_endpoint(const EngineChoice& choice, const Keys& keys);

}  // namespace raider
