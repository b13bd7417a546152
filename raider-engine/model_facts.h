#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/raider/engine_options.h"
#include "common/raider/engines.h"

namespace raider {

struct Usage {
  /// This count includes the cached tokens.
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  std::optional<std::int64_t> cache_read_tokens;
  std::optional<std::int64_t> cache_write_tokens;
  /// The cost is in US dollars, and set only where the provider itself tells it.
  std::optional<double> cost;
};

/// USD per million tokens.
struct Prices {
  double input = 0;
  double output = 0;
  double cache_read = 0;
  double cache_write = 0;
};

/// A model's row of share/models.json, with the options that override it.
struct ModelFacts {
  std::int64_t window = 0;
  bool window_is_assumed = false;
  std::optional<std::int64_t> output_cap;
  /// The engine's own part of the data has it, so its prices and its window are certain.
  bool is_listed = false;
  /// The levels that it takes, which are none if it does not reason. Empty for an unknown model.
  std::optional<std::vector<std::string>> efforts;
  bool reasons_by_default = false;
  /// It takes a number of tokens to think with, in the place of a level.
  bool takes_budget = false;
  /// Its signed thinking is refused once anything before it has changed.
  bool binds_thinking = false;
  bool takes_images = false;
  bool takes_pdfs = false;
  std::optional<Prices> prices;
  /// These prices hold for a prompt of more than `long_prompt` tokens.
  std::optional<Prices> long_prices;
  std::int64_t long_prompt = 0;

  /// Returns the cost in US dollars, or no value if the price is unknown.
  [[nodiscard]] std::optional<double> cost_of(const Usage& usage) const;
};

ModelFacts find_facts(const EngineFacts& engine, const std::string& model,
                      const EngineOptions& options);

/// Returns the ids of the engine's models in share/models.json.
std::vector<std::string> listed_models(const EngineFacts& engine);

}  // namespace raider
