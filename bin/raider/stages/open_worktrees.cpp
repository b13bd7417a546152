#include "stages/open_worktrees.h"

#include "common/os/capture.h"
#include "common/raider/install.h"
#include "common/raider/program.h"

namespace raider {
namespace {

constexpr const char* program = "raider-tidy-worktree";

}  // namespace

void unlock_worktree(const std::string& project, const std::string& path) {
  capture({.argv = {libexec_path(program), project, path}});
}

OpenWorktrees::~OpenWorktrees() {
  for (const auto& [path, branch] : branches_) {
    try {
      const Captured tidied = capture({.argv = {libexec_path(program), project_, path, branch}});
      if (!tidied.ok()) warn(fmt::format("kept the worktree '{}'", path));
    } catch (const std::exception& error) {
      warn(error.what());
    }
  }
}

void OpenWorktrees::note(const Json& record) {
  if (record["type"] == "worktree.entered" && record["created"].flag())
    branches_[record["path"].text()] = record["branch"].text();
  if (record["type"] == "worktree.exited") branches_.erase(record["path"].text());
}

}  // namespace raider
