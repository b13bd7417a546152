#include "run/agents/slots.h"

#include <fcntl.h>

#include "common/os/error.h"
#include "run/agents/agent_spec.h"

namespace raider {
namespace {

bool set_lock(const Fd& file, std::int64_t slot, short type) {
  struct flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = slot, .l_len = 1};
  return ::fcntl(file.get(), F_SETLK, &lock) == 0;
}

}  // namespace

Slots::Slots(bool is_inherited) : file_(is_inherited ? slots_descriptor : -1) {}

std::int64_t Slots::take(std::int64_t limit) {
  if (!file_) file_ = Fd::in_memory("");
  for (std::int64_t slot = 0; slot < limit; ++slot)
    if (!ours_.contains(slot) && set_lock(file_, slot, F_WRLCK)) return *ours_.insert(slot).first;
  throw Error("{} agents are running, which is the limit (max_concurrent_agents); wait for one",
              limit);
}

void Slots::release(std::int64_t slot) {
  set_lock(file_, slot, F_UNLCK);
  ours_.erase(slot);
}

}  // namespace raider
