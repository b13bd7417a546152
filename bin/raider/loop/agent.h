#pragma once

#include <string>

#include "loop/metrics.h"
#include "loop/tool_round.h"

namespace raider {

/// The one loop: a conversation, in which each prompt is a run.
class Agent {
 public:
  /// `person` may be null.
  Agent(Stages& stages, const Options& options, const Settings& settings, Toolbox tools,
        Person* person);

  /// Emits all from `run.started` to `run.finished`, however the run ends.
  Outcome run(const std::string& prompt);

 private:
  void announce();
  void tell_model(Json message);
  Outcome converse();
  void on_engine_event(const Json& event);

  Stages& stages_;
  const Options& options_;
  const Settings& settings_;
  Toolbox tools_;
  Gate gate_;
  ToolRound round_;
  Metrics metrics_;
  bool wants_deltas_;
};

}  // namespace raider
