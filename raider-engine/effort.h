#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model_facts.h"

namespace raider {

/// How hard a model is asked to think, in terms that it takes. If both are empty, nothing is asked.
struct Effort {
  std::string level;
  /// Tokens, for a model that takes no level or where the user gave a number.
  std::optional<std::int64_t> budget;

  [[nodiscard]] bool is_off() const { return level == "off" || budget == 0; }
  [[nodiscard]] bool is_on() const { return !is_off() && (!level.empty() || budget); }
  /// The level as OpenAI spells it.
  [[nodiscard]] std::string word() const { return level == "off" ? "none" : level; }
};

/// Maps the options to the nearest thing that the model takes. A word that is no level passes as it
/// is.
Effort choose_effort(const ModelFacts& facts, const EngineOptions& options);

}  // namespace raider
