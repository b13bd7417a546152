#include "store.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/git.h"
#include "session_id.h"

namespace raider {
namespace {

constexpr const char* folder = "sessions";
constexpr std::string_view suffix = ".jsonl";
constexpr mode_t private_mode = 0600;

std::string journal_name(const std::string& id) { return id + std::string(suffix); }
std::string lock_name(const std::string& id) { return id + ".lock"; }

}  // namespace

Store Store::create(const std::string& root) {
  ProjectDirectory directory = ProjectDirectory::create(root).create_folder(folder);
  directory.hide_from_git();
  return Store(std::move(directory));
}

std::optional<Store> Store::open(const std::string& root) {
  try {
    return Store(ProjectDirectory::open(root).open_folder(folder));
  } catch (const SysError& error) {
    if (error.code() != ENOENT) throw;
    return std::nullopt;
  }
}

std::vector<std::string> Store::ids() const {
  std::vector<std::string> ids;
  for (std::string& name : list_directory(directory_.path())) {
    if (!name.ends_with(suffix)) continue;
    name.resize(name.size() - suffix.size());
    if (is_session_id(name)) ids.push_back(std::move(name));
  }
  std::ranges::reverse(ids);
  return ids;
}

std::optional<std::string> Store::newest() const {
  // Ids of the same second are in random order; their first lines have the exact time.
  std::optional<std::string> newest;
  double newest_time = 0;
  const auto shipped = Git{directory_.path()}.tracked_files();
  for (const std::string& id : ids()) {
    // A repository must not choose the history, nor get the next prompts into a tracked file.
    if (shipped && shipped->contains(journal_name(id))) continue;
    if (newest && creation_time_of(id) != creation_time_of(*newest)) break;
    const Json first = read(id).first_record();
    if (first.has("parent") || (newest && first["time"].number() <= newest_time)) continue;
    newest = id;
    newest_time = first["time"].number();
  }
  return newest;
}

std::string Store::path_of(const std::string& id) const {
  return directory_.path_of(journal_name(id));
}

Fd Store::open_journal(const std::string& id, int flags) const {
  return directory_.open_file(journal_name(id), flags, private_mode);
}

JournalReader Store::read(const std::string& id) const {
  return JournalReader(open_journal(id, O_RDONLY));
}

Fd Store::lock(const std::string& id) const {
  Fd fd = directory_.open_file(lock_name(id), O_WRONLY | O_APPEND | O_CREAT, private_mode);
  // flock, not fcntl: the two do not see each other, and other writers of this format use flock.
  if (::flock(fd.get(), LOCK_EX | LOCK_NB) == 0) return fd;
  if (errno != EWOULDBLOCK) throw SysError("cannot lock the session '{}'", id);
  throw LockedError("the session '{}' is in use\nhint: quit the raider that has it open", id);
}

void Store::remove(const std::string& id) const {
  if (!directory_.remove(journal_name(id))) throw SysError("cannot remove the session '{}'", id);
  directory_.remove(lock_name(id));
}

FoundSession find_session(const std::string& root, const std::optional<std::string>& reference) {
  std::optional<Store> store = Store::open(root);
  std::optional<std::string> id;
  if (reference && *reference != "last")
    id = match_session_id(*reference, store ? store->ids() : std::vector<std::string>());
  else if (store)
    id = store->newest();
  if (!id) throw UsageError("no session {}in '{}'", reference ? "" : "to continue ", root);
  return {std::move(*store), *id};
}

}  // namespace raider
