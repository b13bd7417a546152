#pragma once

#include "config/settings.h"
#include "stages/engine.h"
#include "stages/open_worktrees.h"
#include "stages/output.h"
#include "stages/supervisor.h"

namespace raider {

/// The programs that work for one driver.
struct Stages {
  /// The engine starts first, since it takes longest to load.
  Stages(EventLoop& event_loop, const Options& options, const Settings& settings);

  /// Waits for all to end and gives `exit`, unless a stage failed.
  Exit finish(Exit exit);

  EventLoop& event_loop;
  Engine engine;
  Output output;
  Mcp mcp;
  /// This stands before the supervisor, so that it is destroyed after it.
  OpenWorktrees worktrees;
  Supervisor supervisor;
};

/// Makes sure that nothing that this process started outlives it.
class Reaper {
 public:
  Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();
};

/// Tells whether a one-shot run puts its questions to the person at the terminal.
bool asks_on_terminal(const Options& options);

}  // namespace raider
