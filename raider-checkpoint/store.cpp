#include "store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/random.h"
#include "common/raider/program.h"

namespace raider {
namespace {

constexpr std::size_t max_checkpoints = 100;
constexpr std::size_t max_store_size = 512 * MiB;
constexpr std::size_t number_digits = 10;
constexpr std::string_view tree_separator{"\0\0", 2};

/// Git checks out no private folder, so one that a repository ships is never believed.
Fd lock_if_ours(const ProjectDirectory& folder) {
  struct stat status{};
  if (::lstat(folder.path().c_str(), &status) != 0 || status.st_uid != ::geteuid() ||
      (status.st_mode & 077) != 0)
    throw Error(
        "not using '{}': it is not private to you, so raider may not have made it\nhint: remove "
        "it, or if you know it to be yours, give it mode 700",
        folder.path());
  if (!exists(folder.path_of(".gitignore"))) put_file(folder, ".gitignore", {"*\n"});
  Fd lock = folder.open_file("lock", O_RDWR | O_CREAT, 0600);
  ::flock(lock.get(), LOCK_SH);
  return lock;
}

ProjectDirectory private_folder(const ProjectDirectory& parent, const std::string& name) {
  ::mkdir(parent.path_of(name).c_str(), 0700);
  return parent.create_folder(name);
}

std::string new_id() {
  const std::time_t now = std::time(nullptr);
  std::tm time{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y%m%d-%H%M%S-", ::gmtime_r(&now, &time));
  return text.data() + random_hex(4);
}

std::optional<std::int64_t> number_of(const std::string& file) {
  return parse_integer(std::string_view(file).substr(0, number_digits));
}

Checkpoint read_header(const ProjectDirectory& log, const std::string& file) {
  const Fd fd = log.open_file(file, O_RDONLY);
  LineBuffer lines;
  std::optional<std::string_view> line;
  for (bool more = true; more && !line; line = lines.next()) more = lines.fill(fd.get());
  Checkpoint checkpoint = Checkpoint::from(Json::parse(line.value_or("")));
  checkpoint.file = file;
  return checkpoint;
}

}  // namespace

Store::Store(ProjectDirectory folder)
    : folder_(std::move(folder)),
      lock_(lock_if_ours(folder_)),
      log_(private_folder(folder_, "log")),
      objects_(private_folder(folder_, "objects")) {}

Store Store::create(const std::string& root) {
  return Store(private_folder(ProjectDirectory::create(root), "checkpoints"));
}

std::optional<Store> Store::open(const std::string& root) {
  if (!exists(join_path(root, ".raider/checkpoints"))) return std::nullopt;
  return Store(ProjectDirectory::open(root).open_folder("checkpoints"));
}

std::vector<Checkpoint> Store::list() const {
  std::vector<std::string> files = list_directory(log_.path());
  std::ranges::reverse(files);
  std::vector<Checkpoint> checkpoints;
  Names undone;
  for (const std::string& file : files) {
    try {
      if (!number_of(file)) continue;
      Checkpoint& checkpoint = checkpoints.emplace_back(read_header(log_, file));
      checkpoint.is_undone = undone.contains(checkpoint.id);
      if (!checkpoint.is_undone) undone.insert(checkpoint.undoes);
    } catch (const Error& error) {
      warn(fmt::format("skipping the checkpoint '{}': {}", log_.path_of(file), error.what()));
    }
  }
  return checkpoints;
}

Changes Store::changes_of(const Checkpoint& checkpoint) const {
  const std::string text = get_file(log_, checkpoint.file);
  try {
    const std::string_view trees = std::string_view(text).substr(text.find('\n') + 1);
    const std::size_t middle = trees.find(tree_separator);
    if (trees.empty()) return {};
    if (middle == std::string_view::npos) throw Error("it is cut off");
    Changes changes{parse_tree(trees.substr(0, middle + 1)), parse_tree(trees.substr(middle + 2))};
    const auto path = &Tree::value_type::first;
    if (!std::ranges::equal(changes.before, changes.after, {}, path, path))
      throw Error("it is cut off");
    return changes;
  } catch (const Error& error) {
    throw Error("cannot use the checkpoint '{}': {}", log_.path_of(checkpoint.file), error.what());
  }
}

void Store::add(Checkpoint& checkpoint, const Changes& changes) {
  std::int64_t last = 0;
  for (const std::string& file : list_directory(log_.path()))
    last = std::max(last, number_of(file).value_or(0));
  checkpoint.id = new_id();
  checkpoint.file = fmt::format("{:0{}}-{}", last + 1, number_digits, checkpoint.id);
  put_file(log_, checkpoint.file,
           {checkpoint.to_json().dump(), "\n", serialized(changes.before),
            tree_separator.substr(changes.before.empty() ? 2 : 1), serialized(changes.after)});
}

Tree Store::known_files() const {
  try {
    return parse_tree(get_file(folder_, "index"));
  } catch (const Error&) {
    return {};
  }
}

void Store::remember_files(const Tree& tree) const {
  put_file(folder_, "index", {serialized(tree)});
}

Fd Store::lock_for_undo() const {
  Fd lock = folder_.open_file("undo.lock", O_RDWR | O_CREAT, 0600);
  ::flock(lock.get(), LOCK_EX);
  return lock;
}

Names Store::objects_of(const Checkpoint& checkpoint) const {
  Names ids{checkpoint.tree};
  try {
    for (const auto& [path, entry] : changes_of(checkpoint).before) ids.insert(entry.id);
    if (!checkpoint.tree.empty())
      for (const auto& [path, entry] : parse_tree(objects_.get(checkpoint.tree)))
        if (objects_.has(entry.id)) ids.insert(entry.id);
  } catch (const Error&) {
    return ids;
  }
  return ids;
}

void Store::prune() {
  const std::vector<std::string> files = list_directory(log_.path());
  std::size_t size = 0;
  for (const std::string& id : objects_.ids()) size += objects_.size_on_disk(id);
  for (const std::string& file : files) size += size_of_file(log_, file);
  if (files.size() <= max_checkpoints && size <= max_store_size) return;
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) return;

  // Down to three quarters, so that this is rare.
  objects_ = Objects(folder_.open_folder("objects"));
  Names kept;
  std::size_t count = 0;
  size = 0;
  for (const Checkpoint& checkpoint : list()) {
    const auto fits = [&] {
      return count == 0 || (count < max_checkpoints / 4 * 3 && size <= max_store_size / 4 * 3);
    };
    Names ids = fits() ? objects_of(checkpoint) : Names{};
    size += size_of_file(log_, checkpoint.file);
    for (const std::string& id : ids) size += kept.contains(id) ? 0 : objects_.size_on_disk(id);
    if (fits())
      kept.merge(ids);
    else
      log_.remove(checkpoint.file);
    ++count;
  }
  objects_.keep_only(kept);
}

}  // namespace raider
