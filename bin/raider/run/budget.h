#pragma once

#include <functional>
#include <optional>

#include "core/metrics.h"
#include "stages/engine.h"

namespace raider {

class Conversation;

/// --max-tokens and --max-cost, which hold for the whole process, and --max-time, which holds for
/// each run. Without them it does nothing.
class Budget {
 public:
  /// Throws UsageError if there is a limit on cost, but no price.
  explicit Budget(Conversation& conversation);

  /// Calls `work` as a run: a limit that is crossed meanwhile stops it.
  void during(const std::function<void()>& work);
  /// These throw the failed Outcome.
  void before_asking() const;
  void after(const Turn& turn);
  /// After the metrics have grown: if that was too much, stops the run and all agents.
  void on_usage();

  /// How the run ends if a limit has been crossed.
  [[nodiscard]] std::optional<Outcome> breach() const;

 private:
  void end_run();
  [[nodiscard]] std::optional<std::string> missing_price() const;

  Conversation& c_;
  /// Set while a run is going on.
  std::optional<double> started_;
  Poller::Watch deadline_;
  bool has_uncounted_turn_ = false;
};

}  // namespace raider
