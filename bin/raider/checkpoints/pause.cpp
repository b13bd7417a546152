#include "checkpoints/pause.h"

#include "loop/conversation.h"

namespace raider {
namespace {

/// The times of files cannot tell a shorter one.
constexpr double shortest_seconds = 0.01;

}  // namespace

Pause::~Pause() {
  const double end = epoch_seconds();
  if (!c_.checkpoints.is_recording() || end - start_ < shortest_seconds) return;
  // A job or an agent that has ended meanwhile has left a notification.
  if (!c_.inbox.notifications.empty() || c_.agents.has_running() ||
      c_.stages.supervisor.has_processes())
    return;
  c_.checkpoints.note_pause(start_, end);
}

}  // namespace raider
