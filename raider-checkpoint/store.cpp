#include "store.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/clock.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/random.h"
#include "common/raider/program.h"
#include "store_location.h"

namespace raider {
namespace {

constexpr std::size_t number_digits = 10;
constexpr std::string_view tree_separator{"\0\0", 2};
constexpr double patience_seconds = 3;

std::string new_id() {
  const auto now = static_cast<std::time_t>(epoch_seconds());
  return utc_text(now, "%Y%m%d-%H%M%S-") + random_hex(4);
}

std::optional<std::int64_t> number_of(const std::string& file) {
  return parse_integer(std::string_view(file).substr(0, number_digits));
}

std::vector<std::string> files_in(const std::string& log) {
  std::vector<std::string> files = list_directory(log);
  std::erase_if(files, [](const std::string& file) { return !number_of(file); });
  return files;
}

Checkpoint read_header(const std::string& log, const std::string& file) {
  const Fd fd = Fd::open(join_path(log, file), O_RDONLY);
  LineBuffer lines;
  std::optional<std::string_view> line;
  for (bool more = true; more && !line; line = lines.next()) more = lines.fill(fd.get());
  Checkpoint checkpoint = Checkpoint::from(Json::parse(line.value_or("")));
  checkpoint.file = file;
  return checkpoint;
}

}  // namespace

Store::Store(std::string folder, const std::string& root, const Warn& warn)
    : folder_(std::move(folder)), log_(folder_ + "/log"), objects_(folder_ + "/objects") {
  make_store_folder(folder_, root);
  make_directories(log_, 0700);
  make_directories(open_runs(), 0700);
  if (!has_old_store(root)) return;
  try {
    const Fd held = hold();
    const Fd adding = lock("log.lock", LOCK_EX);
    if (has_old_store(root)) migrate_old_store(root, folder_);
  } catch (const Error& error) {
    warn(error.what());
  }
}

Store Store::create(const std::string& root, const Warn& warn) {
  return {store_folder_of(root), root, warn};
}

std::optional<Store> Store::open(const std::string& root) {
  std::string folder = store_folder_of(root);
  if (!exists(folder) && !has_old_store(root)) return std::nullopt;
  return Store(std::move(folder), root, raider::warn);
}

std::vector<Checkpoint> Store::list(
    const std::function<bool(const std::string&)>& is_wanted) const {
  std::vector<std::string> files = files_in(log_);
  std::ranges::reverse(files);
  std::vector<Checkpoint> checkpoints;
  Names undone;
  for (const std::string& file : files) {
    try {
      if (is_wanted && !is_wanted(file)) continue;
      Checkpoint& checkpoint = checkpoints.emplace_back(read_header(log_, file));
      checkpoint.is_undone = undone.contains(checkpoint.id);
      if (!checkpoint.is_undone) undone.insert(checkpoint.undoes.begin(), checkpoint.undoes.end());
    } catch (const Error& error) {
      warn(fmt::format("skipping the checkpoint '{}': {}", join_path(log_, file), error.what()));
    }
  }
  return checkpoints;
}

std::string Store::newest_file() const {
  const std::vector<std::string> files = files_in(log_);
  return files.empty() ? "" : files.back();
}

Changes Store::changes_of(const Checkpoint& checkpoint) const {
  const std::string path = join_path(log_, checkpoint.file);
  const std::string text = get_file(path);
  try {
    const std::string_view trees = std::string_view(text).substr(text.find('\n') + 1);
    const std::size_t middle = trees.find(tree_separator);
    if (trees.empty()) return {};
    if (middle == std::string_view::npos) throw Error("it is cut off");
    Changes changes{parse_tree(trees.substr(0, middle + 1)), parse_tree(trees.substr(middle + 2))};
    const auto name = &Tree::value_type::first;
    if (!std::ranges::equal(changes.before, changes.after, {}, name, name))
      throw Error("it is cut off");
    return changes;
  } catch (const Error& error) {
    throw Error("cannot use the checkpoint '{}': {}", path, error.what());
  }
}

void Store::add(Checkpoint& checkpoint, const Changes& changes) const {
  const Fd adding = lock("log.lock", LOCK_EX);
  checkpoint.id = new_id();
  checkpoint.file = next_log_file(log_, checkpoint.id);
  put_file(join_path(log_, checkpoint.file),
           {checkpoint.to_json().dump(), "\n", serialized(changes.before),
            tree_separator.substr(changes.before.empty() ? 2 : 1), serialized(changes.after)});
}

void Store::remove(const Checkpoint& checkpoint) const {
  ::unlink(join_path(log_, checkpoint.file).c_str());
}

Tree Store::known_files() const {
  try {
    return parse_tree(get_file(folder_ + "/index"));
  } catch (const Error&) {
    return {};
  }
}

void Store::remember_files(const Tree& tree) const {
  put_file(folder_ + "/index", {serialized(tree)});
}

// Each hold passes the gate first, so whoever shuts that does not wait for ever in a busy store.
Fd Store::hold() const {
  const Fd gate = lock("gate.lock", LOCK_SH);
  return lock("lock", LOCK_SH);
}

std::vector<Fd> Store::hold_alone() const {
  const double deadline = steady_seconds() + patience_seconds;
  std::vector<Fd> locks;
  for (const char* name : {"gate.lock", "lock"}) {
    locks.push_back(Fd::open(join_path(folder_, name), O_RDWR | O_CREAT, 0600));
    while (::flock(locks.back().get(), LOCK_EX | LOCK_NB) != 0) {
      if (steady_seconds() > deadline) return {};
      ::poll(nullptr, 0, 2);
    }
  }
  return locks;
}

Fd Store::lock_for_undo() const { return lock("undo.lock", LOCK_EX); }

Fd Store::lock(const char* name, int operation) const {
  Fd file = Fd::open(join_path(folder_, name), O_RDWR | O_CREAT, 0600);
  ::flock(file.get(), operation);
  return file;
}

std::string next_log_file(const std::string& log, const std::string& id) {
  const std::vector<std::string> files = files_in(log);
  return fmt::format("{:0{}}-{}", files.empty() ? 1 : number_of(files.back()).value_or(0) + 1,
                     number_digits, id);
}

}  // namespace raider
