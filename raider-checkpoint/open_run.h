#pragma once

#include "claims.h"
#include "store.h"

namespace raider {

/// Shows other processes a run that is being recorded: its claims, and the objects that it relies
/// on. Both are files in the store, the first of them locked. If they are not closed, the run
/// becomes a broken checkpoint, so that no undo takes back an earlier run in its place.
class OpenRun {
 public:
  OpenRun(const Store& store, const Checkpoint& checkpoint);

  void claim(Json claim);
  void rely_on(const std::vector<std::string>& ids);
  void close();

  /// Returns the claims of the other open runs. Those of file tools count only from `since` on.
  [[nodiscard]] Claims claims_of_others(double since) const;

 private:
  std::string path_;
  Fd claims_;
  Fd objects_;
};

/// Makes broken checkpoints of the runs whose recorder has died.
void settle_dead_runs(const Store& store);

/// Waits for the checkpoints of runs whose raider was killed, which are about to come.
void await_killed_runs(const Store& store);

/// Returns the objects that open runs rely on.
Names objects_of_open_runs(const Store& store);

}  // namespace raider
