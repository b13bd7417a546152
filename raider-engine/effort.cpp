#include "effort.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/text/text.h"

namespace raider {
namespace {

struct Level {
  std::string_view name;
  std::int64_t budget;
};

/// The highest budget is the most that every Gemini takes.
constexpr auto levels = std::to_array<Level>({{"off", 0},
                                              {"minimal", 1024},
                                              {"low", 2048},
                                              {"medium", 8192},
                                              {"high", 16384},
                                              {"xhigh", 24576},
                                              {"max", 24576}});

const Level* find_level(std::string_view name) {
  return std::ranges::find(levels, name, &Level::name);
}

/// Of two that are equally near, the higher wins. Only "off" itself turns thinking off.
const Level* nearest(const Level* wanted, const std::vector<std::string>& taken) {
  const Level* best = nullptr;
  for (const Level& level : levels) {
    if (!is_among(level.name, taken) || (level.budget == 0 && wanted->budget != 0)) continue;
    if (best == nullptr || std::abs(&level - wanted) <= std::abs(best - wanted)) best = &level;
  }
  return best;
}

std::string wish_in(const ModelFacts& facts, const EngineOptions& options) {
  if (options.thinking_budget >= 0 && options.effort.empty()) {
    const auto* const level =
        std::ranges::lower_bound(levels, *options.thinking_budget, {}, &Level::budget);
    return std::string(level == levels.end() ? "max" : level->name);
  }
  if (options.effort.empty()) return facts.reasons_by_default ? "medium" : "";
  // YAML reads a bare `off` as false.
  const std::string word = lower_case(options.effort);
  return is_among(word, {"none", "false"}) ? "off" : word;
}

}  // namespace

Effort choose_effort(const ModelFacts& facts, const EngineOptions& options) {
  const std::string wish = wish_in(facts, options);
  const Level* level = find_level(wish);
  const auto budget = !facts.efforts || facts.takes_budget ? options.thinking_budget : std::nullopt;
  if (level == levels.end()) return {wish, budget};
  // Of an unknown model, assume the levels that nearly all take.
  level = nearest(level, facts.efforts.value_or(split("off low medium high", ' ')));
  if (level == nullptr) return {};
  return {std::string(level->name), budget || !facts.takes_budget ? budget : level->budget};
}

}  // namespace raider
