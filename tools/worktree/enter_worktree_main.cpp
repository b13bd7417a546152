// raider-tool-enter_worktree: moves the conversation into a git worktree.
#include <unistd.h>

#include <algorithm>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/tool.h"
#include "worktree.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "enter_worktree",
  "description": "Move into a new git worktree (name) or an existing one (path). Only when asked to.",
  "parameters": {"type": "object", "properties": {"name": {"type": "string"}, "path": {"type": "string"}}},
  "effect": "write", "protocol": "jsonl", "group": "worktree", "timeout": 600,
  "role": "enter_worktree",
  "claude": {"names": ["EnterWorktree"]}
})";

void check_name(const std::string& name) {
  const auto fits = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-' || c == '/';
  };
  const std::vector<std::string> parts = split(name, '/');
  if (name.size() > 64 || !std::ranges::all_of(name, fits) || join(parts, "/") != name ||
      name.empty() || is_among(".", parts) || is_among("..", parts))
    throw Error("a name has up to 64 letters, digits, '.', '_' and '-', in parts joined by '/'");
}

std::string free_name(const Git& repository, const std::string& folder) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("session-{}", number);
    if (!exists(join_path(folder, name)) &&
        !repository.attempt({"rev-parse", "-q", "--verify", "worktree-" + name}).ok())
      return name;
  }
}

Worktree choose(const ToolCall& call, const Git& repository) {
  const Json settings = call.context.all["settings"];
  const std::string& folder = settings.string("worktree_folder");
  if (call.arguments.has("path")) {
    if (call.arguments.has("name")) throw Error("give 'name' or 'path', not both");
    const std::string path = real_path(join_path(call.context.root, call.arguments.text("path")));
    if (const auto found = Worktree::find(repository, path)) return *found;
    throw Error("'{}' is no linked worktree of this repository", path);
  }
  if (Worktree::current())
    throw Error("already in a worktree\nhint: leave it with exit_worktree first");
  const std::string name =
      call.arguments.has("name") ? call.arguments.text("name") : free_name(repository, folder);
  check_name(name);
  // A resumed agent goes back to what it left.
  if (call.context.all["reason"] == "agent")
    if (const auto kept = Worktree::find(repository, join_path(folder, name)))
      return {kept->path, kept->branch, true};
  return Worktree::create(repository, folder, name, settings["worktree_base_ref"] == "head");
}

ToolResult enter(ToolCall& call) {
  const std::string project = call.context.all.string("project");
  const Git repository = repository_of(project);
  const Worktree worktree = choose(call, repository);
  const std::string same_place =
      normal_path(join_path(worktree.path, relative_to(project, repository.directory)));
  const std::string root = is_directory(same_place) ? same_place : worktree.path;
  call.demand(record("request.root", {{"root", root}}));
  worktree.make_current();
  if (call.context.all["reason"] == "agent") worktree.lock(repository);
  write_record(STDOUT_FILENO, record("worktree.entered", {{"path", worktree.path},
                                                          {"branch", worktree.branch},
                                                          {"created", worktree.is_ours}}));
  return {.content = fmt::format("The working directory is now {}, on the branch {}.", root,
                                 worktree.branch)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, enter}); }
