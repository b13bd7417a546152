#include "state_folder.h"

#include "common/error.h"
#include "common/paths.h"

namespace raider {

const std::string& StateFolder::path() {
  // A command may have cleared out the temporary folder.
  if (!directory_ || !is_directory(directory_->path())) {
    directory_.emplace("raider-state");
    for (const char* scope : {"run", "conversation", "process"})
      make_directories(join_path(directory_->path(), scope));
  }
  return directory_->path();
}

void StateFolder::reset(std::string_view scope) {
  if (scope != "run" && scope != "conversation")
    throw Error("cannot reset '{}': the scope is 'run' or 'conversation'", scope);
  if (!directory_) return;
  const std::string folder = join_path(directory_->path(), scope);
  for (const std::string& name : list_directory(folder)) remove_tree(join_path(folder, name));
}

}  // namespace raider
