#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "common/json/json.h"

namespace raider {

struct Usage {
  std::int64_t calls = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  std::int64_t cache_read_tokens = 0;
  std::int64_t cache_write_tokens = 0;
  /// The cost is in US dollars, and unknown once a call had no price.
  std::optional<double> cost = 0;

  /// Counts one `model.usage` event.
  void add(const Json& event);
  [[nodiscard]] Json to_json() const;
};

/// Counted over the whole process, not the session.
struct Metrics {
  std::int64_t raids = 0;
  std::int64_t iterations = 0;
  std::int64_t tool_calls = 0;
  double seconds = 0;
  Usage usage;
  std::map<std::string, Usage> usage_by_model;

  void add_usage(const Json& event);
  [[nodiscard]] Json to_json() const;
};

}  // namespace raider
