// raider-tool-exit_worktree: moves the conversation back to the project.
#include <unistd.h>

#include "common/os/files.h"
#include "common/tool/tool.h"
#include "worktree.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "exit_worktree",
  "description": "Leave the worktree; keep it, or remove it with its branch.",
  "parameters": {"type": "object", "required": ["action"], "properties": {
    "action": {"type": "string", "enum": ["keep", "remove"]},
    "discard_changes": {"type": "boolean"}}},
  "effect": "write", "protocol": "jsonl", "group": "worktree", "timeout": 600,
  "role": "leave_worktree",
  "claude": {"names": ["ExitWorktree"]}
})";

constexpr std::size_t max_listed = 30;

/// Even `discard_changes` counts only once the model has been shown what it would discard, and
/// then the person has to agree: no undo covers a worktree.
void check_removable(ToolCall& call, const Worktree& worktree, const Git& repository) {
  if (!worktree.is_ours)
    throw Error("'{}' was not made here, so it can only be kept", worktree.path);
  std::vector<std::string> unsaved = worktree.unsaved(repository);
  if (unsaved.empty()) return;
  const std::string told_file = state_path(StateScope::conversation, "worktree-told").value();
  const std::string all = worktree.path + '\n' + join(unsaved, "\n");
  const std::size_t count = unsaved.size();
  unsaved.resize(std::min(count, max_listed));
  if (call.arguments.flag("discard_changes") &&
      read_file_if_exists(told_file, all.size() + MiB) == all) {
    const std::string reason =
        fmt::format("it would delete for good what exists only in the worktree ({} in all): {}",
                    count, one_line(join(unsaved, ", "), 1000));
    call.demand(record("request.confirm", {{"reason", reason}}));
    return;
  }
  write_atomically(told_file, all);
  throw Error(
      "not removed: {} things exist only in this worktree\n{}\n"
      "hint: keep it, or if the user wants these gone, call again with discard_changes",
      count, join(unsaved, "\n"));
}

ToolResult leave(ToolCall& call) {
  const std::optional<Worktree> worktree = Worktree::current();
  if (!worktree) return {.content = "Not in a worktree; nothing was done."};
  const std::string project = call.context.all.string("project");
  const bool removes = call.arguments.text("action") == "remove";
  const Git repository = repository_of(project);
  if (worktree->is_ours) worktree->unlock(repository);
  if (removes) {
    check_removable(call, *worktree, repository);
    worktree->remove(repository);
  }
  call.demand(record("request.root"));
  Worktree::forget_current();
  const Json reason = call.context.all["reason"];
  write_record(STDOUT_FILENO, record("worktree.exited",
                                     {{"path", worktree->path},
                                      {"branch", worktree->branch},
                                      {"removed", removes},
                                      {"reason", reason.is_null() ? "exit_worktree" : reason}}));
  return {.content = fmt::format("{} {}. The working directory is {} again.",
                                 removes ? "Removed" : "Kept", worktree->path, project)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, leave}); }
