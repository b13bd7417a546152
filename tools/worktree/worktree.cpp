#include "worktree.h"

#include <filesystem>
#include <tuple>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/call.h"

namespace raider {
namespace {

constexpr std::size_t max_compared_size = 64 * MiB;
constexpr const char* our_reason = "a raider agent works here";

std::string state_file() {
  const auto path = state_path(StateScope::conversation, "worktree");
  if (!path) throw Error("worktrees work only within a run");
  return *path;
}

std::vector<std::string> ignored_files(const Git& git) {
  return split(git.run({"ls-files", "-z", "--others", "--ignored", "--exclude-standard"}), '\0');
}

void copy_included(const Git& repository, const std::string& target) {
  if (!is_regular_file(join_path(repository.directory, ".worktreeinclude"))) return;
  const std::string wanted = repository.run(
      {"ls-files", "-z", "--others", "--ignored", "--exclude-from=.worktreeinclude"});
  for (const std::string& name :
       split(repository.attempt({"check-ignore", "-z", "--stdin"}, wanted).out, '\0')) {
    const std::string from = join_path(repository.directory, name);
    const std::string to = join_path(target, name);
    if (real_path(from) != from || real_path(to) != to || !is_regular_file(from) || exists(to))
      continue;
    make_directories(parent_of(to));
    std::filesystem::copy_file(from, to);
  }
}

bool have_same_content(const std::string& a, const std::string& b) {
  try {
    return read_file(a, max_compared_size) == read_file(b, max_compared_size);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Git repository_of(const std::string& project) {
  return {Git{project}.run({"rev-parse", "--show-toplevel"})};
}

std::optional<Worktree> Worktree::current() {
  const auto text = read_file_if_exists(state_file());
  if (!text) return std::nullopt;
  const Json json = Json::parse(*text);
  return Worktree{json.string("path"), json["branch"].text(), json["is_ours"].flag()};
}

void Worktree::make_current() const {
  write_atomically(state_file(),
                   Json::object({{"path", path}, {"branch", branch}, {"is_ours", is_ours}}).dump());
}

void Worktree::forget_current() { remove_tree(state_file()); }

std::optional<Worktree> Worktree::find(const Git& repository, const std::string& path) {
  std::optional<Worktree> found;
  bool is_main = true;
  for (const std::string& line :
       split(repository.run({"worktree", "list", "--porcelain", "-z"}), '\0')) {
    if (line.starts_with("worktree ")) {
      if (found) break;
      if (!std::exchange(is_main, false) && real_path(line.substr(9)) == path && is_directory(path))
        found = {.path = path};
    }
    if (found && line.starts_with("branch refs/heads/")) found->branch = line.substr(18);
    if (found && line.starts_with("locked ")) found->lock_reason = line.substr(7);
  }
  return found;
}

Worktree Worktree::create(const Git& repository, const std::string& folder, const std::string& name,
                          bool starts_at_head) {
  Worktree worktree{.path = join_path(folder, name), .branch = "worktree-" + name, .is_ours = true};
  if (real_path(worktree.path) != worktree.path)
    throw Error("'{}' leads through a symbolic link", worktree.path);
  if (exists(worktree.path))
    throw Error("'{}' exists already\nhint: enter it with 'path'", worktree.path);
  const bool has_origin =
      !starts_at_head && repository.attempt({"rev-parse", "-q", "--verify", "origin/HEAD"}).ok();
  make_directories(folder);
  // Or the main checkout would list its worktrees as untracked.
  if (const std::string ignore = join_path(folder, ".gitignore"); !exists(ignore))
    write_atomically(ignore, "*\n");
  repository.run({"worktree", "add", "--no-track", "-b", worktree.branch, worktree.path,
                  has_origin ? "origin/HEAD" : "HEAD"});
  copy_included(repository, worktree.path);
  return worktree;
}

void Worktree::lock(const Git& repository) const {
  std::ignore = repository.attempt({"worktree", "lock", "--reason", our_reason, path});
}

void Worktree::unlock(const Git& repository) const {
  if (const auto found = find(repository, path); found && found->lock_reason == our_reason)
    repository.run({"worktree", "unlock", path});
}

std::vector<std::string> Worktree::unsaved(const Git& repository) const {
  const Git git{path};
  std::vector<std::string> lines = split(
      git.run({"status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"}),
      '\n');
  for (const std::string& commit :
       split(git.run({"log", "--format=commit %h %s", "HEAD", "refs/heads/" + branch, "--not",
                      repository.run({"rev-parse", "HEAD"}), "--exclude=" + branch, "--branches",
                      "--remotes", "--tags", "--"}),
             '\n'))
    lines.push_back(commit);
  for (const std::string& name : ignored_files(git))
    if (!have_same_content(join_path(path, name), join_path(repository.directory, name)))
      lines.push_back("!! " + name);
  return lines;
}

void Worktree::remove(const Git& repository) const {
  repository.run({"worktree", "remove", "--force", path});
  repository.run({"branch", "-D", branch});
}

}  // namespace raider
