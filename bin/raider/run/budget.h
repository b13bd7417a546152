#pragma once

#include <functional>
#include <optional>

#include "core/metrics.h"
#include "stages/engine.h"

namespace raider {

/// --max-tokens and --max-cost, which hold for the whole process, and --max-time, which holds for
/// each run. Without them it does nothing.
class Budget {
 public:
  struct Host {
    /// A scripted turn is free, and reports no usage.
    bool is_scripted = false;
    std::function<bool()> model_lacks_price;
    /// Ends the work that goes on outside the run, once a limit is crossed.
    std::function<void()> on_breach;
  };

  /// `usage` is the running total, which its owner keeps up to date.
  Budget(EventLoop& event_loop, const Options& limits, const Usage& usage, Host host)
      : event_loop_(event_loop), limits_(limits), usage_(usage), host_(std::move(host)) {}

  /// Throws UsageError if there is a limit on cost, but no price.
  void require_price() const;

  /// Calls `work` as a run: a limit that is crossed meanwhile stops it.
  void during(const std::function<void()>& work);
  /// These throw the failed Outcome.
  void before_asking() const;
  void after(const Turn& turn);
  /// After the metrics have grown: if that was too much, stops the run and tells the host.
  void on_usage();

  /// How the run ends if a limit has been crossed.
  [[nodiscard]] std::optional<Outcome> breach() const;

 private:
  void end_run();
  [[nodiscard]] std::optional<std::string> missing_price() const;

  EventLoop& event_loop_;
  const Options& limits_;
  const Usage& usage_;
  Host host_;
  /// Set while a run is going on.
  std::optional<double> started_;
  Poller::Watch deadline_;
  bool has_uncounted_turn_ = false;
};

}  // namespace raider
