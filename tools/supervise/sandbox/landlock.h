#pragma once

#include <string>
#include <vector>

#include "common/raider/program.h"

namespace raider {

/// The lighter sandbox, which needs no namespaces: a process and all that it starts can write only
/// in some folders, and can make no socket.
struct Landlock {
  std::vector<std::string> writable;
  /// Programs outside use these folders too, so no links can be made in them.
  std::vector<std::string> shared;
  /// Where the kernel has no Landlock, the program runs unconfined.
  bool is_optional = false;

  /// Returns the command line with which raider-supervise runs `argv` in it.
  [[nodiscard]] Arguments around(const Arguments& argv) const;
  /// This cannot be undone. It throws an Error if the kernel cannot do it.
  void enter() const;
};

/// From Linux 7.1 on, this lets the process connect only to the Unix sockets in these folders.
void confine_sockets_to(const std::vector<std::string>& folders);

}  // namespace raider
