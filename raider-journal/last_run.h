#pragma once

#include "entry.h"

namespace raider {

/// Finds what a session went by at its end, which a resume keeps to: the engine, the model, the
/// server and the limits on what may run. A fork starts with that of its original.
class LastRun {
 public:
  void add(const Entry& entry);

  /// The fields of the last `run.started` that say so, with the last permission mode.
  [[nodiscard]] Json to_json() const;
  /// How many lines were already damaged when the session was last opened.
  [[nodiscard]] std::size_t known_damage() const;

 private:
  /// The line is parsed only at the end, since a journal may have many runs.
  std::string started_;
  Json inherited_;
  Json later_mode_;
};

}  // namespace raider
