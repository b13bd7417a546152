#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sandbox/missing.h"
#include "sandbox/newcomers.h"

namespace raider {

/// Keeps commands from writing raider's and Claude Code's settings, and git's hooks and config.
/// Mounts guard those that exist, and a sweep takes back new ones.
class SettingsGuard {
 public:
  SettingsGuard(Survey& survey, const Repositories& repositories)
      : survey_(survey), repositories_(repositories) {}

  /// Adds the mounts to the view, which already says where the call may write.
  void guard(const SandboxRequest& request, const Findings& found, View& view);
  /// Lists the empty folders that stand in for missing ones.
  [[nodiscard]] std::set<std::string> placeholders() const { return placeholders_.empty_ones(); }

  /// Notes that a sandboxed process runs, so that the next sweep has to look.
  void expect_changes() { may_have_changed_ = true; }
  /// Notes that a tool outside the sandbox runs, and may rightly create settings.
  void expect_changes_outside() { may_have_changed_outside_ = true; }
  /// Takes back what has appeared, and returns a line about each such thing for the model.
  [[nodiscard]] std::string sweep();
  /// Sweeps between two calls. If a tool has run outside, it takes what is new for that tool's.
  [[nodiscard]] std::string catch_up();
  /// A `commondir` would lead our own git to another config, so this is checked at every turn.
  void undo_redirections() const { static_cast<void>(redirections_.enforce()); }
  /// Forgets the calls and removes the placeholders, once no sandboxed process is left.
  void stand_down();

 private:
  struct Watch {
    SandboxRequest request;
    View unguarded;
    Baseline baseline;
    Watchlist missing;
  };

  Watch watch_for(const SandboxRequest& request, const Findings& found, const View& unguarded);
  void guard_path(const std::string& path, Watch& watch);

  Survey& survey_;
  const Repositories& repositories_;
  Placeholders placeholders_;
  Watchlist redirections_;
  /// This has the latest call for each set of roots.
  std::map<std::vector<std::string>, Watch> watches_;
  /// These are the tops of the checkouts that commands have made below a root. They get no mounts,
  /// so that a later command can move or remove them.
  std::set<std::string> made_inside_;
  double first_command_ = 0;
  bool may_have_changed_ = false;
  bool may_have_changed_outside_ = false;
};

}  // namespace raider
