#include "sandbox/object_store.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "common/os/directory.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr std::size_t max_object_folders = 16;
constexpr std::size_t max_loose_blobs = 32;
constexpr std::size_t max_index_bytes = 256 * MiB;
constexpr std::size_t max_pack_bytes = 4096 * MiB;

using Ids = std::set<std::string>;

std::size_t hash_of(const Ids& ids) {
  return std::hash<std::string>()(join({ids.begin(), ids.end()}, " "));
}

std::string loose_path(const std::string& objects, const std::string& id) {
  return fmt::format("{}/{}/{}", objects, id.substr(0, 2), id.substr(2));
}

std::string alternates_of(const std::string& objects) {
  const std::string path = objects + "/info/alternates";
  return entry_type(path) == DT_REG ? read_file(path) : "";
}

/// Lists the packs that git can use, without their extension.
std::vector<std::string> packs_in(const std::string& objects) {
  std::vector<std::string> packs;
  for (const std::string& name : list_directory(objects + "/pack")) {
    const std::string pack = fmt::format("{}/pack/{}", objects, name.substr(0, name.rfind('.')));
    // A command could link to a pack that it cannot read, for us to copy.
    if (name.ends_with(".idx") && exists(pack + ".pack") &&
        real_path(pack + ".pack") == pack + ".pack")
      packs.push_back(pack);
  }
  return packs;
}

std::vector<std::string> ids_in(const std::string& pack, const Git& git) {
  const std::string index = read_file(pack + ".idx", max_index_bytes);
  std::vector<std::string> ids = split(output_of(git, {"show-index"}, index), '\n');
  for (std::string& line : ids) line = split(line, ' ').at(1);
  return ids;
}

/// Returns a git that writes its objects to `store`.
Git writing_to(const std::string& store, Git git) {
  make_directories(store + "/pack");
  make_directories(store + "/info");
  git.environment["GIT_OBJECT_DIRECTORY"] = store;
  return git;
}

/// Returns a folder with a copy of the pack that lacks the blobs. It is made only once.
std::string copy_without(const std::string& pack, const Ids& blobs, const Git& git,
                         const std::string& folder) {
  const std::string store = fmt::format("{}/{}-{:x}", folder, name_of(pack), hash_of(blobs));
  if (exists(store + "/done")) return store + "/pack";
  if (struct stat status{}; ::stat((pack + ".pack").c_str(), &status) == 0 &&
                            std::cmp_greater(status.st_size, max_pack_bytes))
    throw Error("'{}.pack' has over {}", pack, size_text(max_pack_bytes));
  std::string kept;
  for (const std::string& id : ids_in(pack, git))
    if (!blobs.contains(id)) kept += id + '\n';
  remove_tree(store);
  const Git writer = writing_to(store, git);
  write_atomically(store + "/info/alternates", parent_of(parent_of(pack)) + '\n');
  // Without a search for new deltas, this is little more than a copy.
  writer.run({"pack-objects", "-q", "--window=0", "--delta-base-offset", store + "/pack/pack"},
             kept);
  write_atomically(store + "/done", "");
  return store + "/pack";
}

/// A stand-in is not of the type blob. git shows it in a diff, but neither merges it nor checks it
/// out in place of the real content.
void add_stand_ins(const Ids& blobs, const Git& git, const std::string& store) {
  const std::string texts = store + "/texts";
  make_directories(texts);
  std::string paths;
  for (const std::string& blob : blobs) {
    // A diff would leave out a change between two versions that read the same.
    write_all(Fd::open(join_path(texts, blob), O_WRONLY | O_CREAT).get(),
              fmt::format("(hidden by the sandbox: {})\n", blob.substr(0, 12)));
    paths += join_path(texts, blob) + '\n';
  }
  const std::vector<std::string> ids = split(
      writing_to(store, git)
          .run({"hash-object", "-w", "--stdin-paths", "--no-filters", "-t", "tag", "--literally"},
               paths),
      '\n');
  for (std::size_t i = 0; const std::string& blob : blobs) {
    const std::string path = loose_path(store, blob);
    make_directories(parent_of(path));
    if (std::rename(loose_path(store, ids.at(i++)).c_str(), path.c_str()) != 0)
      throw SysError("cannot make '{}'", path);
  }
  remove_tree(texts);
}

/// Each loose object takes a mount, which slows every command. So many are packed, as by a gc.
Ids loose_after_packing(const std::string& objects, const Ids& blobs, Git git) {
  Ids loose = blobs;
  const auto is_gone = [&](const std::string& id) { return !exists(loose_path(objects, id)); };
  std::erase_if(loose, is_gone);
  const std::string packs = objects + "/pack";
  if (struct stat status{}; loose.size() <= max_loose_blobs ||
                            ::lstat(packs.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
                            status.st_uid != ::geteuid())
    return loose;
  git.environment["GIT_OBJECT_DIRECTORY"] = objects;
  if (git.attempt({"pack-objects", "-q", packs + "/pack"},
                  join({loose.begin(), loose.end()}, "\n") + '\n')
          .ok())
    static_cast<void>(git.attempt({"prune-packed", "-q"}));
  std::erase_if(loose, is_gone);
  return loose;
}

void link_files(const std::string& from, const std::string& to) {
  for (const std::string& name : list_directory(from))
    if (::link(join_path(from, name).c_str(), join_path(to, name).c_str()) != 0 && errno != EEXIST)
      throw SysError("cannot make '{}'", join_path(to, name));
}

}  // namespace

std::vector<std::string> object_folders(const Checkout& checkout) {
  std::vector<std::string> folders{real_path(checkout.git_folder + "/objects")};
  for (std::size_t i = 0; i < std::min(folders.size(), max_object_folders); ++i)
    for (const std::string& line : split(alternates_of(folders[i]), '\n'))
      if (const std::string other = real_path(join_path(folders[i], line));
          is_directory(other) && !is_among(other, folders))
        folders.push_back(other);
  return folders;
}

void ObjectHider::hide(const std::string& objects, const Ids& blobs, const Checkout& checkout,
                       const std::string& folder, View& view) {
  const Git git = checkout.reader();
  Ids present = loose_after_packing(objects, blobs, git);
  for (const std::string& blob : present) view.hide(real_path(loose_path(objects, blob)));
  std::vector<std::string> copies;
  const std::size_t wanted = hash_of(blobs);
  for (const std::string& pack : packs_in(objects)) {
    if (!searched_.contains({pack, wanted})) {
      std::vector<std::string> ids = ids_in(pack, git);
      std::erase_if(ids, [&](const std::string& id) { return !blobs.contains(id); });
      searched_[{pack, wanted}] = {ids.begin(), ids.end()};
    }
    const Ids& held = searched_[{pack, wanted}];
    if (held.empty()) continue;
    present.insert(held.begin(), held.end());
    copies.push_back(copy_without(pack, held, git, folder));
    view.hide(pack + ".pack");
  }
  if (present.empty()) return;

  // The store takes the place of `info`, and there names itself as an alternate.
  const std::string alternates = "info\n" + alternates_of(objects);
  const std::string store = fmt::format("{}/{:x}-{:x}", folder, hash_of(present),
                                        std::hash<std::string>()(alternates + join(copies, " ")));
  if (!exists(store + "/alternates")) {
    remove_tree(store);
    add_stand_ins(present, git, store);
    for (const std::string& copy : copies) link_files(copy, store + "/pack");
    write_atomically(store + "/alternates", alternates);
  }
  make_directories(objects + "/info");
  view.mask(objects + "/info", store);
  // A repack would delete the packs that it could not read.
  view.forbid_writing(objects + "/pack");
}

}  // namespace raider
