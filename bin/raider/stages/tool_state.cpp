#include "stages/tool_state.h"

#include <unistd.h>

#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/random.h"
#include "common/raider/install.h"

namespace raider {

ToolState::~ToolState() {
  if (!exists(path_)) return;
  end_descendants();
  remove_tree(path_);
}

Command ToolState::supervise_command() {
  const std::string root = temporary_root();
  if (::access(root.c_str(), W_OK | X_OK) != 0)
    throw Error("{}\nhint: set TMPDIR to a directory that you can write to",
                SysError("cannot keep temporary files in '{}'", root).what());
  const std::string suffix = random_hex(12);
  path_ = fmt::format("{}/raider-state-{}", root, suffix);
  return {.argv = {find_program("raider-supervise")},
          .environment = {{"RAIDER_STATE_SUFFIX", suffix}}};
}

}  // namespace raider
