#pragma once

#include "common/os/clock.h"
#include "common/os/poller.h"

namespace raider {

class Conversation;

/// Lives while the run waits for the model or the person. If nothing of ours was at work in the
/// background, what changed meanwhile is not the run's to undo.
class IdleInterval {
 public:
  explicit IdleInterval(Conversation& conversation);
  IdleInterval(const IdleInterval&) = delete;
  IdleInterval& operator=(const IdleInterval&) = delete;
  ~IdleInterval();

 private:
  Conversation& c_;
  double start_ = epoch_seconds();
  bool was_busy_ = false;
  Poller::Watch first_look_;
};

}  // namespace raider
