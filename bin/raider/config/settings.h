#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/engine_choice.h"
#include "common/keys.h"
#include "options/options.h"

namespace raider {

/// What a run goes by, once the command line and the environment are merged.
struct Settings {
  /// A real path.
  std::string root;
  EngineChoice engine;
  Keys keys;
  Mode mode = Mode::standard;
  /// Executables named one by one, then folders of them; the first of a name wins.
  std::vector<std::string> tool_files;
  std::vector<std::string> tool_folders;

  /// Also takes the keys out of our environment, so that no child inherits one.
  static Settings load(const Options& options);
};

}  // namespace raider
