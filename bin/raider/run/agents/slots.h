#pragma once

#include <cstdint>
#include <set>

#include "common/os/fd.h"

namespace raider {

/// Counts the running agents of all depths. A slot is a lock on one byte of a file that all their
/// raiders share, so the slots of one that is killed are free at once.
class Slots {
 public:
  /// A subagent takes over its caller's file.
  explicit Slots(bool is_inherited);

  /// Throws an Error if all `limit` are taken.
  std::int64_t take(std::int64_t limit);
  void release(std::int64_t slot);
  [[nodiscard]] int descriptor() const { return file_.get(); }

 private:
  Fd file_;
  /// The kernel would grant us our own locks again.
  std::set<std::int64_t> ours_;
};

}  // namespace raider
