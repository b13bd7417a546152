#pragma once

#include <sys/types.h>

#include <optional>

#include "common/os/fd.h"
#include "layout.h"

namespace raider {

/// The claim to be the one Hall of a root. It makes the private folders, and in the end removes
/// the socket and the PID file.
class HallLock {
 public:
  explicit HallLock(Layout layout);
  HallLock(const HallLock&) = delete;
  HallLock& operator=(const HallLock&) = delete;
  ~HallLock();

 private:
  void remove_leftovers() const;

  Layout layout_;
  Fd file_;
};

/// By the kernel's word, which unlike a PID file cannot be stale. Not for the holder to call.
std::optional<pid_t> running_hall(const Layout& layout);

}  // namespace raider
