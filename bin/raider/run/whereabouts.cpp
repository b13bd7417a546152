#include "run/whereabouts.h"

#include <sys/stat.h>
#include <sys/utsname.h>

#include <algorithm>

#include "common/os/capture.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

/// In a large tree, the model's first request does not wait for git.
constexpr double max_status_seconds = 0.05;
/// With a larger index, git would not answer in that time anyway.
constexpr off_t max_index_size = 2 * MiB;

/// `git status` runs the filters and fetches that a repository's own config names, and a folder
/// that was unpacked, not cloned, brings its config.
bool may_run_commands(const std::string& git_folder) {
  const auto common = read_file_if_exists(git_folder + "/commondir");
  const std::string config =
      lower_case(read_file(join_path(git_folder, trim(common.value_or("."))) + "/config"));
  const std::vector<std::string> marks{"filter", "include", "worktreeconfig", "promisor",
                                       "partialclone"};
  return std::ranges::any_of(marks,
                             [&](const std::string& mark) { return contains(config, mark); });
}

std::string state_of_tree(const std::string& top, const std::string& git_folder) {
  struct stat index{};
  ::stat((git_folder + "/index").c_str(), &index);
  if (index.st_size > max_index_size || may_run_commands(git_folder)) return "";
  const Captured status =
      capture({.argv = {"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "status",
                        "--porcelain", "--no-renames", "--ignore-submodules"},
               .directory = top,
               .environment = {{"GIT_DIR", std::nullopt},
                               {"GIT_INDEX_FILE", std::nullopt},
                               {"GIT_WORK_TREE", std::nullopt}}},
              "", {.seconds = max_status_seconds, .bytes = 4 * KiB});
  if (!status.out.empty()) return " with uncommitted changes";
  return status.ok() ? ", clean" : "";
}

std::string git_state(std::string top) {
  while (top != "/" && !exists(top + "/.git")) top = parent_of(top);
  std::string folder = join_path(top, ".git");
  if (!exists(folder)) return "no git repository";
  constexpr std::string_view link = "gitdir:";
  if (is_regular_file(folder))
    folder = join_path(top, trim(read_file(folder).erase(0, link.size())));
  constexpr std::string_view prefix = "ref: refs/heads/";
  const std::string head = read_file(folder + "/HEAD");
  const std::string branch =
      head.starts_with(prefix) ? "branch " + one_line(head.substr(prefix.size()), 80) : "detached";
  return "git " + branch + state_of_tree(top, folder);
}

}  // namespace

std::string to_outlast_compaction(const Json& todos, const std::set<std::string>& rules) {
  std::string tasks;
  for (const Json& task : todos.items())
    tasks += fmt::format("\n- {}[{}] {}", task.has("id") ? '#' + task["id"].text() + ' ' : "",
                         task["status"].text(), one_line(task["content"].text(), 200));
  std::vector<std::string> parts(rules.begin(), rules.end());
  if (!tasks.empty()) parts.push_back("Your task list:" + tasks);
  return join(parts, "\n\n");
}

std::string platform_and_branch(const std::string& root) {
  utsname system{};
  ::uname(&system);
  std::string platform = fmt::format("{} {}", system.sysname, system.machine);
  try {
    return platform + "; " + git_state(root);
  } catch (const Error&) {
    return platform;  // git is missing, or the repository is broken
  }
}

std::string rights_in_words(const Policy& policy, bool can_ask) {
  if (policy.mode == Mode::sandboxed && policy.sandbox == Sandbox::off)
    return fmt::format(
        "permission mode sandboxed: commands run unasked, but write only in the project and a "
        "private /tmp, read no secret files, and have only a loopback of their own for a network; "
        "{}",
        can_ask ? "one that needs more, such as an install, gives its reason in outside_sandbox"
                : "nobody can be asked for more");
  return fmt::format("permission mode {}, sandbox {}, {}", name_of(policy.mode),
                     name_of(policy.sandbox),
                     can_ask ? "the user can be asked" : "nobody can be asked");
}

}  // namespace raider
