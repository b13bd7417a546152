#include "scratch.h"

#include <algorithm>
#include <mutex>

#include "borrowed_repository.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "ignored.h"
#include "listing.h"
#include "parallel.h"
#include "patch.h"
#include "restore.h"
#include "snapshot.h"
#include "store.h"
#include "tree_parts.h"

namespace raider {
namespace {

constexpr std::size_t max_copy_size = 4096 * MiB;

/// Returns false for a file that we may not read.
bool copy_file(Folder& from, const std::string& path, const Entry& entry, Folder& to) {
  try {
    if (entry.is_link()) {
      to.write(path, entry, from.read(path, entry));
    } else {
      const Fd source = from.open(path);
      copy_bytes(source, to.create(path, entry.mode));
    }
    return true;
  } catch (const SysError& error) {
    if (error.code() == EACCES) return false;
    throw SysError(error.code(), "cannot copy '{}' to '{}'", path, to.path());
  }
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
  std::mutex noting;
  std::vector<std::string> unreadable;
  constexpr std::size_t chunk = by_files.chunk;
  in_parallel(
      from, (entries.size() + chunk - 1) / chunk, {}, [&](Folder& source, std::size_t part) {
        Folder target = to.duplicate();
        for (std::size_t i = part * chunk; i < std::min(entries.size(), (part + 1) * chunk); ++i)
          if (const auto& [path, entry] = *entries[i];
              entry.has_content() && !copy_file(source, path, entry, target)) {
            const std::lock_guard lock(noting);
            unreadable.push_back(path);
          }
      });
  if (!unreadable.empty()) warn("not in the copy, since it cannot be read: " + some_of(unreadable));
}

/// This is where a copy's marks are kept.
std::string note_in(const std::string& place, std::string_view name) {
  return fmt::format("{}/.raider/{}", place, name);
}

Objects objects_in(const std::string& place) { return Objects(note_in(place, "objects")); }

/// Returns the top of the copied work tree, of which the root may be a subfolder.
std::string top_in(const std::string& place) {
  return join_path(place + "/tree", list_directory(place + "/tree").at(0));
}

/// A folder that a command has closed is opened first, or the work in it would be missed.
Listing list_copy(Folder& copy, const std::string& place) {
  while (true) {
    Listing listing = list_files(copy, exists(top_in(place) + "/.git"));
    bool is_whole = true;
    for (const auto& [path, entry] : listing.tree) {
      if (!entry.is_folder() || (entry.mode & S_IRWXU) == S_IRWXU) continue;
      copy.set_folder_mode(path, entry.mode | S_IRWXU);
      is_whole = is_whole && copy.look_at(path).mode == entry.mode;
    }
    if (is_whole) return listing;
  }
}

/// From the newest checkpoint to the session's first; none if it has none.
std::vector<Checkpoint> since_start_of(const std::optional<Store>& store,
                                       const std::string& session) {
  std::vector<Checkpoint> checkpoints = store ? store->list() : std::vector<Checkpoint>{};
  while (!checkpoints.empty() && checkpoints.back().session != session) checkpoints.pop_back();
  return checkpoints;
}

/// Returns the whole tree before a checkpoint, if the store has that.
std::optional<Tree> tree_before(const Checkpoint& checkpoint, const Objects& objects) {
  if (objects.has(checkpoint.tree)) return parse_tree(objects.get(checkpoint.tree));
  if (!objects.has(checkpoint.tree_parts)) return std::nullopt;
  Tree tree;
  for (const std::string& part : parts_of(checkpoint.tree_parts, objects))
    tree.merge(parse_tree(objects.get(part)));
  return tree;
}

void rewind(Folder& copy, const Store& store, const std::vector<Checkpoint>& checkpoints,
            const Repository& lender, const Objects& borrowed) {
  Tree wanted;
  Tree listed;
  if (std::optional<Tree> tree = tree_before(checkpoints.back(), store.objects())) {
    wanted = std::move(*tree);
    listed = list_files(copy, false).tree;
  } else {
    for (const Checkpoint& checkpoint : checkpoints)
      for (const auto& [path, entry] : store.changes_of(checkpoint).before)
        if (is_recordable(path) && !entry.is_opaque && !entry.is_ignored) wanted[path] = entry;
  }
  Changes changes = changes_since(copy, wanted, listed);
  std::swap(changes.before, changes.after);
  borrowed.borrow(lender, changes.after);
  for (const auto& [path, entry] : Tree(changes.after))
    if (entry.has_content() &&
        !(entry.is_hashed() && (borrowed.has(entry.id) || store.objects().has(entry.id))))
      changes.remove(path);
  for (const std::string& path : settle_folders(copy, changes)) changes.remove(path);
  apply(copy, changes, {}, [&](const std::string& path, const Entry& entry) {
    copy.write(path, entry, (borrowed.has(entry.id) ? borrowed : store.objects()).get(entry.id));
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

  const std::optional<Store> store = session.empty() ? std::nullopt : Store::open(root);
  const std::vector<Checkpoint> checkpoints = since_start_of(store, session);
  const std::string top = is_in_git ? repository.git().run({"rev-parse", "--show-toplevel"}) : root;
  const std::string top_copy = join_path(place + "/tree", name_of(top));
  const std::string root_copy = normal_path(join_path(top_copy, relative_to(root, top)));
  if (is_in_git)
    borrow_repository(top, top_copy, checkpoints.empty() ? "" : checkpoints.back().head);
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
  const bool is_in_git = exists(top_in(place) + "/.git");
  keep_contents(folder, tree, {}, is_in_git ? Repository(root).staged() : Staged(),
                objects_in(place));
  put_file(note_in(place, "index"), {serialized(tree)});
  put_file(note_in(place, "root"), {root});
  if (is_in_git) put_file(note_in(place, "commits"), {named_commits(top_in(place))});
  put_file(note_in(place, "copy"), {relative_to(copy, place)});
}

std::optional<std::string> marked_copy_in(const std::string& place) {
  if (!exists(note_in(place, "copy"))) return std::nullopt;
  return join_path(place, get_file(note_in(place, "copy")));
}

std::string diff_of_copy(const std::string& place) {
  const std::optional<std::string> path = marked_copy_in(place);
  if (!path)
    throw UsageError("'{}' holds no copy\nhint: 'raider-checkpoint copy' makes one", place);
  Folder copy(*path);
  const Tree listed = list_copy(copy, place).tree;
  const Changes changes =
      changes_since(copy, parse_tree(get_file(note_in(place, "index"))), listed);
  const Objects objects = objects_in(place);
  const Repository original(get_file(note_in(place, "root")));
  objects.borrow(original, changes.before);
  return patch_of(changes, objects, copy,
                  original.may_exist() ? std::optional(original) : std::nullopt);
}

std::vector<std::string> work_outside_diff(const std::string& place) {
  const std::optional<std::string> path = marked_copy_in(place);
  if (!path) return {};
  Folder copy(*path);
  const std::string top = top_in(place);
  const Tree before = parse_tree(get_file(note_in(place, "index")));
  std::vector<std::string> paths;
  for (const std::string& name : list_copy(copy, place).skipped) {
    const std::string whole = join_path(*path, name);
    const bool is_folder = copy.look_at(name).is_folder();
    // The diff has what happened to a file that was there from the start.
    if (whole != top + "/.git" && (is_folder ? !is_cache(copy, name) : !before.contains(name)))
      paths.push_back(normal_path(whole));
  }
  if (const auto commits = read_file_if_exists(note_in(place, "commits"));
      commits && has_side_commits(top, *commits))
    paths.push_back(top + "/.git");
  std::ranges::sort(paths);
  for (std::string& each : paths) each = relative_to(each, place + "/tree");
  return paths;
}

}  // namespace raider
