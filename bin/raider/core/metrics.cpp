#include "core/metrics.h"

#include <algorithm>
#include <cmath>

namespace raider {
namespace {

/// Bounded, so that no server can make a sum overflow or shrink.
std::int64_t count_of(const Json& tokens) {
  return std::clamp<std::int64_t>(tokens.integer(), 0, INT32_MAX);
}

}  // namespace

void Usage::add(const Json& event) {
  ++calls;
  input_tokens += count_of(event["input_tokens"]);
  output_tokens += count_of(event["output_tokens"]);
  cache_read_tokens += count_of(event["cache_read_tokens"]);
  cache_write_tokens += count_of(event["cache_write_tokens"]);
  if (cost && event["cost"].is_number())
    *cost += std::max(event["cost"].number(), 0.0);
  else
    cost.reset();
}

Json Usage::to_json() const {
  Json json = Json::object({{"calls", calls},
                            {"input_tokens", input_tokens},
                            {"output_tokens", output_tokens},
                            {"cache_read_tokens", cache_read_tokens},
                            {"cache_write_tokens", cache_write_tokens}});
  if (cost && calls > 0) json.set("cost", std::round(*cost * 1e9) / 1e9);
  return json;
}

void Metrics::add_usage(const Json& event) {
  usage.add(event);
  usage_by_model[event["model"].text()].add(event);
}

Json Metrics::to_json() const {
  Json models = Json::object();
  for (const auto& [model, counts] : usage_by_model) models.set(model, counts.to_json());
  Json total = usage.to_json();
  total.set("models", models);
  return Json::object({{"raids", raids},
                       {"iterations", iterations},
                       {"tool_calls", tool_calls},
                       {"time_ms", std::round(seconds * 10000) / 10},
                       {"usage", total}});
}

}  // namespace raider
