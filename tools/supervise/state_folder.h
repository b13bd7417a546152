#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/files.h"

namespace raider {

/// What $RAIDER_STATE_DIR names. It is made for the first tool, so a run without tools pays
/// nothing.
class StateFolder {
 public:
  const std::string& path();
  /// Empties "run" or "conversation".
  void reset(std::string_view scope);

 private:
  std::optional<TempDirectory> directory_;
};

}  // namespace raider
