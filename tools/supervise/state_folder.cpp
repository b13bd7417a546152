#include "state_folder.h"

#include <unistd.h>

#include <cstdlib>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/os/random.h"

namespace raider {

StateFolder::StateFolder() : suffix_(get_env("RAIDER_STATE_SUFFIX").value_or(random_hex(8))) {
  ::unsetenv("RAIDER_STATE_SUFFIX");
}

std::string StateFolder::folder_of(const std::string& owner) const {
  if (contains(owner, "/")) throw Error("'{}' cannot name a state folder", owner);
  return owner.empty() ? directory_->path() : join_path(directory_->path(), "of-" + owner);
}

std::string StateFolder::path(const std::string& owner) {
  // A command may have cleared out the temporary folder.
  if (!directory_ || !is_directory(directory_->path())) {
    directory_.emplace("raider-state", suffix_);
    for (const char* scope : {"run", "conversation", "process"})
      make_directories(join_path(directory_->path(), scope));
  }
  std::string folder = folder_of(owner);
  if (!owner.empty() && !is_directory(folder)) {
    for (const char* scope : {"run", "conversation"}) make_directories(join_path(folder, scope));
    if (::symlink("../process", join_path(folder, "process").c_str()) != 0)
      throw SysError("cannot make the state folder '{}'", folder);
  }
  return folder;
}

void StateFolder::reset(const std::string& owner, std::string_view scope) {
  if (scope != "run" && scope != "conversation")
    throw Error("cannot reset '{}': the scope is 'run' or 'conversation'", scope);
  if (!directory_) return;
  const std::string folder = join_path(folder_of(owner), scope);
  for (const std::string& name : list_directory(folder)) remove_tree(join_path(folder, name));
}

}  // namespace raider
