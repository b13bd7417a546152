#pragma once

#include <map>
#include <string>

#include "common/os/child.h"
#include "piped_child.h"

namespace raider {

/// The network, processes and caches that the sandboxed commands of a conversation share. bwrap
/// makes them, and they last as long as this object.
class Namespaces {
 public:
  /// It keeps its files in `folder`. It throws an Error that says what the system lacks.
  Namespaces(const std::string& folder, const std::vector<std::string>& caches);

  /// Returns the command that runs `bwrap` in them.
  [[nodiscard]] Command around(Command bwrap) const;
  /// Maps each cache to the folder that shows it with the writes from inside.
  [[nodiscard]] const std::map<std::string, std::string>& cache_views() const { return views_; }

  [[nodiscard]] pid_t bwrap_pid() const { return bwrap_.child.pid(); }
  /// Tells whether a command has left a process behind.
  [[nodiscard]] bool has_orphans() const;
  [[nodiscard]] bool has_ended() const;

 private:
  PipedChild bwrap_;
  pid_t first_ = 0;
  Fd first_fd_;
  std::map<std::string, std::string> views_;
};

}  // namespace raider
