#pragma once

#include <map>
#include <string>

#include "common/json/json.h"

namespace raider {

/// The worktrees that a raider and its agents have made and not left. What a signal or the death
/// of an agent leaves of them is tidied up at the very end, when no tool can write there any more.
class OpenWorktrees {
 public:
  explicit OpenWorktrees(std::string project) : project_(std::move(project)) {}
  OpenWorktrees(const OpenWorktrees&) = delete;
  OpenWorktrees& operator=(const OpenWorktrees&) = delete;
  ~OpenWorktrees();

  /// Takes any record of a tool.
  void note(const Json& record);

 private:
  std::string project_;
  /// Maps each worktree's path to its branch.
  std::map<std::string, std::string> branches_;
};

/// Unlocks the worktree of an agent that has lost its caller, whose tools may still be at work.
void unlock_worktree(const std::string& project, const std::string& path);

}  // namespace raider
