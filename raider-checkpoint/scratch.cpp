#include "scratch.h"

#include <sys/sendfile.h>

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "listing.h"
#include "parallel.h"
#include "patch.h"
#include "restore.h"
#include "snapshot.h"
#include "store.h"

namespace raider {
namespace {

constexpr std::size_t max_copy_size = 4096 * MiB;

void copy_file(Folder& from, const std::string& path, const Entry& entry, Folder& to) {
  if (entry.is_link()) return to.write(path, entry, from.read(path, entry));
  const Fd in = from.open(path);
  const Fd out = to.create(path, entry.mode);
  ssize_t sent = 1;
  while (sent > 0) sent = ::sendfile(out.get(), in.get(), nullptr, 1024 * MiB);
  if (sent < 0) throw SysError("cannot copy '{}' to '{}'", path, to.path());
}

void copy_files(Folder& from, const Tree& tree, Folder& to) {
  std::size_t size = 0;
  for (const auto& [path, entry] : tree) size += entry.size;
  if (size > max_copy_size)
    throw Error("cannot copy '{}': it holds more than {}\nhint: let git ignore what is not needed",
                from.path(), size_text(max_copy_size));
  for (const auto& [path, entry] : tree) {
    if (!entry.is_folder()) continue;
    to.make_folder(path);
    to.set_folder_mode(path, entry.mode | S_IRWXU);
  }
  const auto entries = items_of(tree);
  constexpr std::size_t chunk = by_files.chunk;
  in_parallel(
      from, (entries.size() + chunk - 1) / chunk, {}, [&](Folder& source, std::size_t part) {
        Folder target = to.duplicate();
        for (std::size_t i = part * chunk; i < std::min(entries.size(), (part + 1) * chunk); ++i)
          if (const auto& [path, entry] = *entries[i]; entry.has_content())
            copy_file(source, path, entry, target);
      });
}

/// So that `git status`, `diff` and `log` work in the copy, and no command reaches the original.
void clone(const Git& original, const std::string& top, const std::string& to,
           const std::string& head) {
  Git{top, {{"GIT_ALLOW_PROTOCOL", "file"}}}.run({"clone", "-q", "--shared", "--no-checkout",
                                                  "--template=", "--origin=origin", "--", top, to});
  const Git copy = Repository(to).git();
  copy.run({"config", "--remove-section", "remote.origin"});
  const std::string excludes = original.run({"rev-parse", "--git-path", "info/exclude"});
  make_directories(to + "/.git/info");
  write_atomically(to + "/.git/info/exclude",
                   read_file_if_exists(join_path(original.directory, excludes)).value_or(""));
  if (!head.empty() && copy.attempt({"update-ref", "--", "HEAD", head}).ok()) {
    copy.run({"read-tree", "HEAD"});
    return;
  }
  copy.run({"update-index", "-z", "--index-info"},
           Repository(top).git().run({"ls-files", "-z", "--stage"}));
}

Objects objects_in(const std::string& place) {
  return Objects(ProjectDirectory::create(place).create_folder("objects"));
}

/// From the newest checkpoint to the session's first; none if it has none.
std::vector<Checkpoint> since_start_of(const std::optional<Store>& store,
                                       const std::string& session) {
  std::vector<Checkpoint> checkpoints = store ? store->list() : std::vector<Checkpoint>{};
  while (!checkpoints.empty() && checkpoints.back().session != session) checkpoints.pop_back();
  return checkpoints;
}

void rewind(Folder& copy, Store& store, const std::vector<Checkpoint>& checkpoints,
            const Repository& lender, Objects borrowed) {
  Tree wanted;
  Tree listed;
  if (const std::string& tree = checkpoints.back().tree; !tree.empty()) {
    wanted = parse_tree(store.objects().get(tree));
    listed = list_files(copy, false).tree;
  } else {
    for (const Checkpoint& checkpoint : checkpoints)
      for (const auto& [path, entry] : store.changes_of(checkpoint).before) wanted[path] = entry;
  }
  Changes changes = changes_since(copy, wanted, listed);
  std::swap(changes.before, changes.after);
  borrowed.borrow(lender, changes.after);
  for (const auto& [path, entry] : Tree(changes.after))
    if (entry.has_content() && !borrowed.has(entry.id) && !store.objects().has(entry.id))
      changes.remove(path);
  for (const std::string& path : settle_folders(copy, changes)) changes.remove(path);
  apply(copy, changes, [&](const std::string& id) {
    return (borrowed.has(id) ? borrowed : store.objects()).get(id);
  });
}

}  // namespace

std::string make_copy(const std::string& root, const std::string& place,
                      const std::string& session) {
  const Repository repository(root);
  Folder original(root);
  Listing listing = list_files(original, repository.may_exist());
  const bool is_in_git = repository.may_exist() && !listing.skipped.contains(".");
  if (listing.skipped.contains(".")) listing = list_files(original, false);

  std::optional<Store> store = session.empty() ? std::nullopt : Store::open(root);
  const std::vector<Checkpoint> checkpoints = since_start_of(store, session);
  const std::string top = is_in_git ? repository.git().run({"rev-parse", "--show-toplevel"}) : root;
  const std::string top_copy = join_path(place + "/tree", name_of(top));
  const std::string root_copy = normal_path(join_path(top_copy, relative_to(root, top)));
  if (is_in_git)
    clone(repository.git(), top, top_copy, checkpoints.empty() ? "" : checkpoints.back().head);
  make_directories(root_copy);
  Folder copy(root_copy);
  copy_files(original, listing.tree, copy);
  if (store && !checkpoints.empty())
    rewind(copy, *store, checkpoints, repository, objects_in(place));
  return root_copy;
}

void mark_copy(const std::string& root, const std::string& place, const std::string& copy) {
  Folder folder(copy);
  Tree tree = list_files(folder, false).tree;
  Objects objects = objects_in(place);
  const Repository repository(root);
  const bool is_in_git = Repository(copy).may_exist() && repository.may_exist();
  keep_contents(folder, tree, {}, is_in_git ? repository.staged() : Staged(), objects);
  const std::string prefix =
      repository.may_exist() ? repository.git().run({"rev-parse", "--show-prefix"}) : "";
  const ProjectDirectory notes = ProjectDirectory::open(place);
  put_file(notes, "index", {serialized(tree)});
  put_file(notes, "root", {root});
  put_file(notes, "prefix", {prefix});
  put_file(notes, "copy", {relative_to(copy, place)});
}

std::optional<std::string> marked_copy_in(const std::string& place) {
  if (!exists(place + "/.raider/copy")) return std::nullopt;
  return join_path(place, get_file(ProjectDirectory::open(place), "copy"));
}

std::string diff_of_copy(const std::string& place) {
  const std::optional<std::string> path = marked_copy_in(place);
  if (!path)
    throw UsageError("'{}' holds no copy\nhint: 'raider-checkpoint copy' makes one", place);
  const ProjectDirectory notes = ProjectDirectory::open(place);
  Folder copy(*path);
  const Tree before = parse_tree(get_file(notes, "index"));
  const std::vector<std::string> tops = list_directory(place + "/tree");
  Listing listing = list_files(copy, exists(fmt::format("{}/tree/{}/.git", place, tops.at(0))));
  std::vector<std::string> left_out(listing.skipped.begin(), listing.skipped.end());
  std::erase_if(left_out, [&](const std::string& name) { return before.contains(name); });
  std::ranges::sort(left_out);
  if (!left_out.empty()) warn("not in the diff, since git ignores it: " + some_of(left_out));

  const Changes changes = changes_since(copy, before, listing.tree);
  Objects objects = objects_in(place);
  objects.borrow(Repository(get_file(notes, "root")), changes.before);
  return patch_of(changes, objects, copy, get_file(notes, "prefix"));
}

}  // namespace raider
