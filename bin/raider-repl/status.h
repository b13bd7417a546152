#pragma once

#include <string>
#include <vector>

#include "common/json/json.h"
#include "input/choice.h"

namespace raider {

/// What the driver last said of itself.
struct Status {
  std::string engine;
  std::string model;
  std::string effort;
  std::string mode;
  std::string root;
  std::string session;
  std::vector<std::string> packs;
  std::vector<std::string> providers;
  std::vector<std::string> memory_files;
  std::vector<std::string> untrusted;
  /// The names of the commands include their slashes.
  std::vector<Choice> commands;
  Json todos;
  /// This sums the requests that had a price, in US dollars.
  double cost = 0;
  bool is_priced = false;
  /// {used, window} in tokens.
  Json context;
  bool needs_setup = false;

  /// Takes `ready`, or the reply to `status`.
  void take_report(const Json& report);
  /// Takes the reply to `stats`.
  void take_stats(const Json& stats);
  /// Takes every event, and so stays true between two reports.
  void follow(const Json& event);

  [[nodiscard]] std::string banner(const Terminal& terminal) const;
  /// The row that stands under the input.
  [[nodiscard]] std::string line(const Terminal& terminal) const;
  /// The commands that start with `word`, and then those that have it elsewhere in their name.
  [[nodiscard]] std::vector<Choice> commands_like(std::string_view word) const;
};

}  // namespace raider
