#include "sandbox/newcomers.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "sandbox/missing.h"

namespace raider {
namespace {

/// A raider that somebody starts in a subfolder meanwhile makes no more than these.
bool has_only_sessions(const std::string& path) {
  return entry_type(path) == DT_DIR &&
         std::ranges::all_of(list_directory(path), [](const std::string& name) {
           return name == "sessions" || name == ".gitignore";
         });
}

/// To rename the settings that a checkout has brought would change the project.
bool is_harmless(const std::string& path, const Repositories& repositories) {
  try {
    return !exists(path) || has_only_sessions(path) || repositories.had_settings(path);
  } catch (const Error&) {
    return false;
  }
}

/// A repository may appear, but without hooks or commands in its config.
std::string disarm(const std::string& git_folder) {
  std::string notes;
  const std::string hooks = git_folder + "/hooks";
  for (const std::string& name : list_directory(hooks))
    if (exists(hooks) && (!name.ends_with(".sample") || entry_type(hooks) != DT_DIR))
      notes += set_aside(hooks);
  if (!is_inert_config(read_file_if_exists(git_folder + "/config").value_or("")))
    notes += set_aside(git_folder + "/config");
  return exists(git_folder + "/commondir") ? notes + set_aside(git_folder + "/commondir") : notes;
}

std::string check_repository(const std::string& top, const View& view) {
  const std::string path = join_path(top, ".git");
  try {
    // Some tools leave an empty file of that name, to keep git out of their caches.
    if (!exists(path) || (entry_type(path) == DT_REG && read_file(path).empty())) return "";
    const std::optional<Checkout> checkout = Checkout::at(top);
    if (!checkout || !checkout->is_confirmed) return set_aside(path);
    // A new worktree shares the hooks and config that were guarded all along.
    return view.lets_write(checkout->git_folder + "/config") ? disarm(checkout->git_folder) : "";
  } catch (const Error&) {
    return set_aside(path);
  }
}

}  // namespace

std::string refuse_newcomers(const Findings& before, const Findings& after, const View& view,
                             const Repositories& repositories) {
  std::string notes;
  for (const std::string& top : after.checkouts)
    if (!before.checkouts.contains(top) && view.lets_write(top))
      notes += check_repository(top, view);
  for (const std::string& path : after.settings)
    if (!before.settings.contains(path) && has_settings_name(name_of(path)) &&
        view.lets_write(path) && !is_harmless(path, repositories))
      notes += set_aside(path);
  return notes;
}

}  // namespace raider
