#include "store_location.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "common/digest/digest.h"
#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/project_directory.h"
#include "objects.h"
#include "store.h"

namespace raider {
namespace {

constexpr double day_seconds = 24 * 3600;
constexpr double abandoned_seconds = 90 * day_seconds;

double age_of(const std::string& path) {
  struct stat status{};
  return epoch_seconds() - (::stat(path.c_str(), &status) == 0 ? seconds_of(status.st_mtim) : 0);
}

/// Returns the path of a link that is named after what a rename leaves the same of the root, and
/// leads to its store. It is empty if the file system knows no birth times: inodes are used again.
std::string link_by_identity(const std::string& stores, const std::string& root) {
  Folder folder(root);
  const std::uint64_t birth = folder.birth_of(".");
  return birth == 0 ? ""
                    : fmt::format("{}/.by-inode/{}-{}", stores, folder.look_at(".").inode, birth);
}

void note_root(const std::string& folder, const std::string& root) {
  put_file(folder + "/root", {root});
  const std::string link = link_by_identity(parent_of(folder), root);
  if (link.empty()) return;
  make_directories(parent_of(link), 0700);
  ::unlink(link.c_str());
  (void)!::symlink(fmt::format("../{}", name_of(folder)).c_str(), link.c_str());
}

bool has_lost_its_root(const std::string& folder) {
  const std::optional<std::string> root = read_file_if_exists(folder + "/root");
  return root && !exists(*root);
}

void remove_abandoned(const std::string& stores) {
  if (age_of(stores + "/.swept") < day_seconds) return;
  put_file(stores + "/.swept", {});
  for (const std::string& name : list_directory(stores))
    if (const std::string folder = join_path(stores, name);
        is_directory(folder + "/log") && age_of(folder + "/log") > abandoned_seconds &&
        has_lost_its_root(folder))
      remove_tree(folder);
  for (const std::string& name : list_directory(stores + "/.by-inode"))
    if (const std::string link = fmt::format("{}/.by-inode/{}", stores, name); !is_directory(link))
      ::unlink(link.c_str());
}

std::string read_old(const ProjectDirectory& folder, const std::string& name) {
  return read_all(folder.open_file(name, O_RDONLY).get(), 512 * MiB, folder.path_of(name));
}

}  // namespace

std::string store_folder_of(const std::string& root) {
  const std::optional<std::string> home = get_env("HOME");
  if (!home) throw Error("there is no HOME to keep checkpoints in");
  const std::string stores = absolute_path(join_path(*home, ".raider/undo"));
  std::string folder = fmt::format("{}/{}-{}", stores, first_characters(name_of(root), 40),
                                   sha256_hex(root).substr(0, 16));
  if (exists(folder)) return folder;
  if (const std::string link = link_by_identity(stores, root);
      !link.empty() && has_lost_its_root(link) &&
      std::rename(real_path(link).c_str(), folder.c_str()) == 0)
    note_root(folder, root);
  return folder;
}

void make_store_folder(const std::string& folder, const std::string& root) {
  if (exists(folder + "/root")) return;
  make_directories(folder, 0700);
  // The home may be a repository of dotfiles.
  put_file(parent_of(folder) + "/.gitignore", {"*\n"});
  note_root(folder, root);
  remove_abandoned(parent_of(folder));
}

bool has_old_store(const std::string& root) { return exists(root + "/.raider/checkpoints"); }

void migrate_old_store(const std::string& root, const std::string& folder) {
  const ProjectDirectory old = ProjectDirectory::open(root).open_folder("checkpoints");
  // Git checks out no private folder, so one that a repository ships is never believed.
  struct stat status{};
  if (::lstat(old.path().c_str(), &status) != 0 || status.st_uid != ::geteuid() ||
      (status.st_mode & 077) != 0)
    throw Error(
        "not using '{}': it is not private to you, so raider may not have made it\nhint: remove "
        "it, or if you know it to be yours, give it mode 700",
        old.path());
  const Fd lock = old.open_file("lock", O_RDWR | O_CREAT, 0600);
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) return;

  const ProjectDirectory objects = old.create_folder("objects");
  for (const std::string& id : list_directory(objects.path()))
    put_file(fmt::format("{}/objects/{}", folder, id), {read_old(objects, id)});
  // They come after what is there, less those that an interrupted migration has brought.
  const ProjectDirectory log = old.create_folder("log");
  const std::vector<std::string> known = list_directory(folder + "/log");
  for (const std::string& file : list_directory(log.path())) {
    const std::string id = file.substr(file.find('-') + 1);
    if (!file.starts_with("new-") &&
        std::ranges::none_of(known, [&](const std::string& name) { return name.ends_with(id); }))
      put_file(fmt::format("{}/log/{}", folder, next_log_file(folder + "/log", id)),
               {read_old(log, file)});
  }
  ::syncfs(Fd::open(folder, O_RDONLY | O_DIRECTORY).get());
  remove_tree(old.path());
}

}  // namespace raider
