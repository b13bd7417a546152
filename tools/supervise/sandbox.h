#pragma once

#include <string>
#include <vector>

#include "common/raider/program.h"

namespace raider {

/// What a process may still do, with all that it starts. raider-sandbox(7) has the details.
struct Sandbox {
  std::vector<std::string> writable;
  /// Folders that programs outside use too: no links can be made in them.
  std::vector<std::string> shared;
  /// Where the kernel has no sandbox, go on without.
  bool is_optional = false;

  /// For raider-supervise to run `argv` in it.
  [[nodiscard]] Arguments around(const Arguments& argv) const;
  /// Cannot be undone. Throws an Error if the kernel cannot do it.
  void enter() const;
};

}  // namespace raider
