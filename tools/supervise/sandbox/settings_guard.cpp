#include "sandbox/settings_guard.h"

#include <algorithm>

#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/guarded_names.h"

namespace raider {
namespace {

/// Lists where raider, Claude Code and a login look for settings, whether or not there are any.
std::set<std::string> usual_places(const SandboxRequest& request) {
  std::set<std::string> paths;
  std::vector<std::string> tops = request.writable;
  if (!request.home.empty() && request.may_write(request.home)) {
    tops.push_back(request.home);
    for (const std::string& name : split(start_up_names, ' '))
      paths.insert(join_path(request.home, name));
  }
  for (const std::string& top : tops)
    for (const std::string& name :
         split(fmt::format("{} {}", settings_folders, settings_files), ' '))
      paths.insert(join_path(top, name));
  if (const auto folder = get_env("CLAUDE_CONFIG_DIR")) paths.insert(absolute_path(*folder));
  return paths;
}

}  // namespace

void SettingsGuard::guard(const SandboxRequest& request, const Findings& found, View& view) {
  for (const std::string& path : found.read_only) view.forbid_writing(path);
  // Files get their time stamps from this clock.
  if (timespec now{}; first_command_ == 0 && ::clock_gettime(CLOCK_REALTIME_COARSE, &now) == 0)
    first_command_ = seconds_of(now);
  Watch watch = watch_for(request, found, view);
  view = watch.baseline.view;
  watches_[request.writable] = std::move(watch);
  expect_changes();
}

SettingsGuard::Watch SettingsGuard::watch_for(const SandboxRequest& request, const Findings& found,
                                              const View& unguarded) {
  Watch watch{
      .request = request,
      .unguarded = unguarded,
      .baseline = {
          .view = unguarded, .checkouts = found.checkouts, .first_command = first_command_}};
  std::set<std::string> paths = usual_places(request);
  paths.insert(found.settings.begin(), found.settings.end());
  std::set<std::string> left_open;
  for (const std::string& top : found.checkouts)
    if (const std::optional<Checkout> checkout = Checkout::at(top)) {
      const std::vector<std::string> files = checkout->hooks_and_config();
      const auto is_plain = [&](const std::string& path) {
        return !is_within(path, checkout->own_folder) || is_inert(path);
      };
      // One that has got a hook between two calls is the user's now.
      if (made_inside_.contains(top) && std::ranges::all_of(files, is_plain))
        left_open.insert({join_path(top, ".git"), checkout->own_folder});
      else
        paths.insert(files.begin(), files.end());
    }
  for (const std::string& path : paths)
    if (!is_within_any(path, left_open)) guard_path(path, watch);
  return watch;
}

void SettingsGuard::guard_path(const std::string& path, Watch& watch) {
  const std::string name(name_of(path));
  const std::string real = real_path(path);
  watch.baseline.guarded.insert(path);
  if (watch.unguarded.lets_write(path) && entry_type(path) == DT_LNK) watch.missing.watch(path);
  if (!watch.unguarded.lets_write(real) || (name == ".git" && is_directory(real))) return;
  if (name == "hooks" || is_among(name, split(settings_folders, ' ')))
    placeholders_.make_if_missing(real);
  if (exists(real)) return watch.baseline.view.forbid_writing(real);
  watch.missing.watch(real);
  if (name == "commondir" && exists(parent_of(real) + "/objects")) redirections_.watch(real);
}

std::string SettingsGuard::sweep() {
  std::string notes;
  if (!std::exchange(may_have_changed_, false)) return notes;
  for (auto& [roots, watch] : watches_) {
    notes += watch.missing.enforce();
    try {
      const Findings found = survey_.find_in_roots(watch.request);
      notes += refuse_newcomers(watch.baseline, found, repositories_);
      for (const std::string& top : found.checkouts)
        if (!watch.baseline.checkouts.contains(top) && !is_among(top, roots) &&
            watch.baseline.view.lets_write(top))
          made_inside_.insert(top);
    } catch (const Error& error) {
      notes += fmt::format("\n{}", error.what());
    }
  }
  return notes;
}

std::string SettingsGuard::catch_up() {
  if (!std::exchange(may_have_changed_outside_, false)) return sweep();
  may_have_changed_ = false;
  try {
    for (auto& [roots, watch] : watches_)
      watch = watch_for(watch.request, survey_.find_in_roots(watch.request), watch.unguarded);
    return "";
  } catch (const Error& error) {
    watches_.clear();
    return fmt::format("\n{}", error.what());
  }
}

void SettingsGuard::stand_down() {
  watches_.clear();
  placeholders_.remove();
  redirections_ = {};
}

}  // namespace raider
