#pragma once

#include "open_run.h"

namespace raider {

/// Tells a run's own changes from those that others made meanwhile.
class Attribution {
 public:
  /// `started` is in seconds since the epoch.
  Attribution(const Store& store, double started)
      : store_(store), started_(started), newest_at_start_(store.newest_file()) {}

  void add_claim(const Json& claim) { claims_.add(claim); }
  /// Between these times, in seconds since the epoch, the run changed nothing.
  void note_pause(double from, double to) { pauses_.emplace_back(from, to); }
  /// Whether this file was last changed in such a pause.
  [[nodiscard]] bool is_from_a_pause(const Entry& entry) const;

  /// Sets the tie of each entry in `changes.after`. Another run gets a change if it has the better
  /// claim, or if only the time speaks for this run and the other has already recorded it.
  void tie(Changes& changes, const OpenRun& run) const;

 private:
  const Store& store_;
  double started_;
  std::string newest_at_start_;
  Claims claims_;
  std::vector<std::pair<double, double>> pauses_;
};

/// The times of files come from a clock that may lag by this much.
inline constexpr double tick_seconds = 0.011;

}  // namespace raider
