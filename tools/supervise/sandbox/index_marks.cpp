#include "sandbox/index_marks.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr double lock_seconds = 1;

std::string list_of(const Checkout& checkout) { return checkout.own_folder + "/raider-marks"; }

struct stat index_status(const Checkout& checkout) {
  struct stat status{};
  ::stat((checkout.own_folder + "/index").c_str(), &status);
  return status;
}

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

IndexMarks::IndexMarks(Checkout checkout, std::set<std::string> hidden,
                       const std::string& object_format, const std::string& folder)
    : checkout_(std::move(checkout)),
      hidden_(std::move(hidden)),
      git_(without_config(checkout_, object_format, folder)),
      lease_(checkout_.own_folder),
      before_(entries(hidden_)),
      ours_(listed()) {
  std::set<std::string> unmarked;
  for (const auto& [path, entry] : before_)
    if (!entry.is_marked) unmarked.insert(path);
  if (!unmarked.empty() && ::access(checkout_.own_folder.c_str(), W_OK) == 0) {
    ours_.insert(unmarked.begin(), unmarked.end());
    write_atomically(list_of(checkout_), with_zero_bytes(ours_));
    static_cast<void>(update("--skip-worktree", unmarked));
  }
  marked_at_ = seconds_of(index_status(checkout_).st_ctim);
}

bool IndexMarks::are_left_in(const Checkout& checkout) { return exists(list_of(checkout)); }

bool IndexMarks::was_written() const {
  return seconds_of(index_status(checkout_).st_ctim) != marked_at_;
}

std::set<std::string> IndexMarks::changed() const {
  std::set<std::string> paths;
  const std::map<std::string, Entry> after = entries(hidden_);
  for (const auto& [one, other] : {std::pair{&before_, &after}, {&after, &before_}})
    for (const auto& [path, entry] : *one)
      if (!other->contains(path) || other->at(path).version != entry.version) paths.insert(path);
  return paths;
}

std::string IndexMarks::clear() {
  const std::optional<Lease> lease = std::exchange(lease_, {});
  if (!lease || !lease->end_as_last()) return "";
  try {
    ours_.merge(listed());
    // git refuses them all if one has left the index or is in conflict.
    if (exists(checkout_.own_folder + "/index.lock") || !update("--no-skip-worktree", ours_).ok()) {
      std::set<std::string> marked;
      for (const auto& [path, entry] : entries(ours_))
        if (entry.is_marked) marked.insert(path);
      if (const Captured done = update("--no-skip-worktree", marked); !done.ok())
        throw Error("git {}", done.problem());
    }
    ::unlink(list_of(checkout_).c_str());
    return "";
  } catch (const Error& error) {
    return fmt::format(
        "\nThe hidden files of '{}' stay marked skip-worktree until the next command: {}",
        checkout_.top, error.what());
  }
}

std::map<std::string, IndexMarks::Entry> IndexMarks::entries(
    const std::set<std::string>& paths) const {
  std::map<std::string, Entry> found;
  // A line is "TAG MODE BLOB STAGE", a tab and the path.
  for (const std::string& line :
       split(output_of(git_, {"ls-files", "-z", "-t", "--stage"}), '\0')) {
    const std::size_t tab = line.find('\t');
    if (std::string path = line.substr(tab + 1); line[tab - 1] == '0' && paths.contains(path))
      found[std::move(path)] = {line[0] == 'S', line.substr(1, tab)};
  }
  return found;
}

std::set<std::string> IndexMarks::listed() const {
  if (!is_regular_file(list_of(checkout_))) return {};
  const std::vector<std::string> paths = split(read_file(list_of(checkout_)), '\0');
  return {paths.begin(), paths.end()};
}

Captured IndexMarks::update(const char* option, const std::set<std::string>& paths) const {
  if (paths.empty()) return {};
  const std::string same_mode =
      fmt::format("core.sharedRepository=0{:o}", (index_status(checkout_).st_mode & 0666) | 0600);
  // An editor or a shell's prompt may hold the index for a moment.
  for (const double deadline = steady_seconds() + lock_seconds;; ::usleep(10'000)) {
    Captured done = git_.attempt({"-c", same_mode, "update-index", "-z", option, "--stdin"},
                                 with_zero_bytes(paths));
    if (done.ok() || !contains(done.err, "index.lock") || steady_seconds() > deadline) return done;
  }
}

}  // namespace raider
