#include "sandbox/newcomers.h"

#include <sys/stat.h>

#include <algorithm>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "sandbox/git_config.h"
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

/// Tells whether all at or below the path is older than any command, which has only moved or named
/// it.
bool is_older(const std::string& path, double time, bool with_content = true) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0 || seconds_of(status.st_ctim) >= time) return false;
  const auto entries = with_content && S_ISDIR(status.st_mode) ? entries_of(path) : std::nullopt;
  return !entries || std::ranges::all_of(*entries, [&](const DirectoryEntry& entry) {
    return is_older(join_path(path, entry.name), time);
  });
}

/// A config keeps what is harmless, so that a clone still knows its remote.
std::string disarm(const std::string& path) {
  try {
    if (name_of(path).starts_with("config") && entry_type(path) == DT_REG) {
      const std::string kept = inert_part(read_file(path), parent_of(path));
      const std::string note = set_aside(path);
      write_atomically(path, kept);
      return note + " Its plain settings stay in use.";
    }
  } catch (const Error&) {
    return exists(path) ? set_aside(path) : "";
  }
  return set_aside(path);
}

std::string check_repository(const std::string& top, const Baseline& baseline) {
  const std::string link = join_path(top, ".git");
  const std::optional<Checkout> checkout = Checkout::at(top);
  if (!checkout) return "";
  if (!checkout->is_confirmed && !baseline.guarded.contains(link) && baseline.view.lets_write(link))
    return set_aside(link);
  // Any folder of old files can be renamed to `.git`, which makes that new.
  const bool may_be_old =
      checkout->git_folder != link || is_older(link, baseline.first_command, false);
  std::string notes;
  for (const std::string& path : checkout->hooks_and_config())
    if (!baseline.guarded.contains(path) && is_within(path, checkout->git_folder) &&
        baseline.view.lets_write(real_path(parent_of(path))) && !is_inert(path) &&
        !(may_be_old && is_older(path, baseline.first_command)))
      notes += disarm(path);
  return notes;
}

}  // namespace

bool is_inert(const std::string& path) try {
  const std::string_view name = name_of(path);
  if (!exists(path) || name == ".git" || name == "gitdir") return true;
  if (name == "hooks")
    return entry_type(path) == DT_DIR && std::ranges::all_of(list_directory(path), [](auto& hook) {
             return hook.ends_with(".sample");
           });
  if (entry_type(path) != DT_REG) return false;
  const std::string text = read_file(path);
  if (name == "commondir")
    return name_of(parent_of(parent_of(path))) == "worktrees" && trim(text) == "../..";
  return inert_part(text, parent_of(path)) == text;
} catch (const Error&) {
  return false;
}

std::string refuse_newcomers(const Baseline& baseline, const Findings& found,
                             const Repositories& repositories) {
  std::string notes;
  for (const std::string& top : found.checkouts) try {
      notes += check_repository(top, baseline);
    } catch (const Error& error) {
      // We cannot tell what is in there.
      if (baseline.checkouts.contains(top))
        notes += fmt::format("\n{}", error.what());
      else if (baseline.view.lets_write(top))
        notes += set_aside(join_path(top, ".git"));
    }
  for (const std::string& path : found.settings)
    if (!baseline.guarded.contains(path) && has_settings_name(name_of(path)) &&
        baseline.view.lets_write(path) && !is_older(path, baseline.first_command) &&
        !is_harmless(path, repositories))
      notes += set_aside(path);
  return notes;
}

}  // namespace raider
