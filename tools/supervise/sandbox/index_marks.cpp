#include "sandbox/index_marks.h"

#include <unistd.h>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr double lock_seconds = 1;

std::string with_zero_bytes(const std::set<std::string>& paths) {
  std::string text;
  for (const std::string& path : paths) text += path + '\0';
  return text;
}

/// To write the index, git may run the filters of the repository's config, and a command may have
/// made that repository. So this git reads a config of ours.
Git without_config(const Checkout& checkout, const std::string& format, const std::string& folder) {
  const std::string common = join_path(folder, "config-" + format);
  if (!exists(common + "/config")) {
    make_directories(common + "/refs");
    write_atomically(common + "/config",
                     "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = " + format);
  }
  Git git = checkout.reader();
  // Left to find the repository, git refuses another user's, whose index must not become ours.
  git.environment.erase("GIT_DIR");
  git.environment["GIT_COMMON_DIR"] = common;
  git.environment["GIT_OBJECT_DIRECTORY"] = checkout.git_folder + "/objects";
  return git;
}

}  // namespace

IndexMarks::IndexMarks(Checkout checkout, const std::string& object_format,
                       const std::string& folder)
    : checkout_(std::move(checkout)),
      git_(without_config(checkout_, object_format, folder)),
      list_(checkout_.own_folder + "/raider-marks") {
  if (!is_regular_file(list_)) return;
  for (std::string& path : split(read_file(list_), '\0')) ours_.insert(std::move(path));
}

std::string IndexMarks::clear() {
  const std::set<std::string> ours = std::exchange(ours_, {});
  if (ours.empty()) return "";
  try {
    Captured done = update("--no-skip-worktree", ours);
    // git refuses them all if the command has taken one out of the index.
    if (!done.ok()) {
      std::set<std::string> marked = tracked({}, true);
      std::erase_if(marked, [&](const std::string& path) { return !ours.contains(path); });
      done = update("--no-skip-worktree", marked);
    }
    if (!done.ok()) throw Error("git {}", done.problem());
    ::unlink(list_.c_str());
    return "";
  } catch (const Error& error) {
    return fmt::format(
        "\nThe hidden files of '{}' stay marked skip-worktree until the next command: {}",
        checkout_.top, error.what());
  }
}

void IndexMarks::add(const std::set<std::string>& hidden) {
  std::set<std::string> here;
  for (const std::string& path : hidden)
    if (is_within(path, checkout_.top)) here.insert(path);
  if (here.empty() || ::access(checkout_.own_folder.c_str(), W_OK) != 0) return;
  const std::set<std::string> paths = tracked(here, false);
  if (paths.empty()) return;
  std::set<std::string> all = ours_;
  all.insert(paths.begin(), paths.end());
  write_atomically(list_, with_zero_bytes(all));
  if (update("--skip-worktree", paths).ok())
    ours_ = std::move(all);
  else if (ours_.empty())
    ::unlink(list_.c_str());
}

std::set<std::string> IndexMarks::tracked(const std::set<std::string>& paths,
                                          bool is_marked) const {
  std::vector<std::string> arguments{"--literal-pathspecs", "ls-files", "-z", "-t", "--"};
  arguments.insert(arguments.end(), paths.begin(), paths.end());
  std::set<std::string> found;
  for (const std::string& line : split(output_of(git_, arguments), '\0'))
    if (line.starts_with(is_marked ? "S " : "H ")) found.insert(line.substr(2));
  return found;
}

Captured IndexMarks::update(const char* option, const std::set<std::string>& paths) const {
  if (paths.empty()) return {};
  // An editor or a shell's prompt may hold the index for a moment.
  for (const double deadline = steady_seconds() + lock_seconds;; ::usleep(10'000)) {
    Captured done = git_.attempt({"update-index", "-z", option, "--stdin"}, with_zero_bytes(paths));
    if (done.ok() || !contains(done.err, "index.lock") || steady_seconds() > deadline) return done;
  }
}

}  // namespace raider
