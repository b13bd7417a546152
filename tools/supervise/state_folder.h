#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/os/files.h"

namespace raider {

/// What $RAIDER_STATE_DIR names. It is made for the first tool, so a run without tools pays
/// nothing.
class StateFolder {
 public:
  StateFolder();

  /// An `owner`, such as a subagent, has folders of its own and shares only "process".
  std::string path(const std::string& owner);
  /// Empties "run" or "conversation".
  void reset(const std::string& owner, std::string_view scope);

 private:
  [[nodiscard]] std::string folder_of(const std::string& owner) const;

  /// The driver chooses it, to remove the folder if we are killed.
  std::string suffix_;
  std::optional<TempDirectory> directory_;
};

}  // namespace raider
