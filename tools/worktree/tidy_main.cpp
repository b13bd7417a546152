// raider-tidy-worktree: for a worktree that a run made and could not leave. Unlocks it, and removes
// it if it has nothing of its own. The status is 1 if it stays. Without BRANCH it only unlocks.
#include "common/os/files.h"
#include "common/raider/program.h"
#include "worktree.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [](const Arguments& arguments) {
    if (arguments.size() != 2 && arguments.size() != 3)
      throw UsageError("usage: raider-tidy-worktree PROJECT PATH [BRANCH]");
    Worktree worktree{.path = arguments[1]};
    if (!exists(worktree.path)) return Exit::ok;
    const Git repository = repository_of(arguments[0]);
    if (!Worktree::find(repository, worktree.path)) return Exit::failed;
    worktree.unlock(repository);
    if (arguments.size() == 2) return Exit::failed;
    worktree.branch = arguments[2];
    if (!worktree.unsaved(repository).empty()) return Exit::failed;
    worktree.remove(repository);
    return Exit::ok;
  });
}
