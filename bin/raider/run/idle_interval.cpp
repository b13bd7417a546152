#include "run/idle_interval.h"

#include "run/conversation.h"

namespace raider {
namespace {

/// The times of files cannot tell a shorter one.
constexpr double shortest_seconds = 0.01;

}  // namespace

// Leftovers end without a word, so we look for them now; but not before the request is out.
IdleInterval::IdleInterval(Conversation& conversation) : c_(conversation) {
  if (!c_.checkpoints.is_recording()) return;
  first_look_ = c_.stages.event_loop.poller().after(0, [this] {
    was_busy_ = c_.stages.supervisor.has_leftovers() || c_.hooks.has_run_since(start_);
  });
}

IdleInterval::~IdleInterval() {
  const double end = epoch_seconds();
  if (!c_.checkpoints.is_recording() || end - start_ < shortest_seconds) return;
  // A job or an agent that has ended meanwhile has left a notification.
  if (!c_.inbox.notifications.empty() || c_.agents.has_running() || was_busy_ ||
      c_.stages.supervisor.has_processes() || c_.hooks.has_run_since(start_))
    return;
  c_.checkpoints.note_pause(start_, end);
}

}  // namespace raider
