#include "session.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>

#include "common/os/clock.h"
#include "common/os/environment.h"
#include "common/os/paths.h"
#include "common/raider/program.h"
#include "session_id.h"

namespace raider {
namespace {

constexpr int journal_version = 1;

/// Not getpwuid, which a static program cannot call.
std::string user_name() {
  const auto close = [](FILE* file) { std::fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> users(std::fopen("/etc/passwd", "re"), close);
  const uid_t uid = ::getuid();
  while (const passwd* user = users ? ::fgetpwent(users.get()) : nullptr)
    if (user->pw_uid == uid) return user->pw_name;
  return get_env("USER").value_or("unknown");
}

bool ends_inside_a_line(int fd) {
  const off_t size = ::lseek(fd, 0, SEEK_END);
  char last = 0;
  return size != 0 && (::pread(fd, &last, 1, size - 1) != 1 || last != '\n');
}

bool is_deleted(const Fd& file) {
  struct stat status{};
  return ::fstat(file.get(), &status) == 0 && status.st_nlink == 0;
}

}  // namespace

Session::Session(const Store& store, const std::string& id, int flags)
    : id_(id),
      path_(store.path_of(id)),
      lock_(store.lock(id)),
      journal_(store.open_journal(id, O_RDWR | O_APPEND | flags)) {}

Session Session::with_fresh_id(const Store& store) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    try {
      return {store, new_session_id(), O_CREAT | O_EXCL};
    } catch (const LockedError&) {
      continue;
    } catch (const SysError& error) {
      if (error.code() != EEXIST) throw;
    }
  }
  throw Error("cannot find a free session id");
}

Session Session::create(const std::string& root, const Json& facts) {
  const Store store = Store::create(root);
  Session session = with_fresh_id(store);
  Json created = facts;
  created.merge(record("session.created", {{"id", session.id_},
                                           {"scope", "project"},
                                           {"root", root},
                                           {"principal", user_name()},
                                           {"raider", version()}}));
  session.stamp(created);
  try {
    session.append(created.dump() + '\n');
  } catch (const SysError&) {
    store.remove(session.id_);  // or --continue would find this stump
    throw;
  }
  return session;
}

Session Session::resume(const Store& store, const std::string& id) {
  Session session(store, id, 0);
  ::fchmod(session.journal_.get(), 0600);  // it may come from a writer that left it to the umask
  JournalReader reader(Fd::duplicate(session.journal_.get()));
  reader.skip_to_end();
  session.damaged_ = reader.damaged();
  session.last_seq_ = reader.outline().last_seq();
  session.last_run_ = reader.outline().last_run();
  session.may_be_torn_ = true;
  return session;
}

void Session::stamp(Json& record) {
  record.set("v", journal_version).set("seq", ++last_seq_);
  if (!record["time"].is_number()) record.set("time", epoch_seconds());
}

void Session::append(std::string_view line) {
  try {
    if (std::exchange(may_be_torn_, true) && ends_inside_a_line(journal_.get()))
      write_all(journal_.get(), "\n");
    write_all(journal_.get(), line);
    may_be_torn_ = false;
  } catch (const SysError& error) {
    throw SysError(error.code(), "cannot write the journal '{}'", path_);
  }
}

void Session::restore_if_deleted() {
  if (!is_deleted(journal_)) return;
  try {
    const Store store = Store::create(parent_of(parent_of(parent_of(path_))));
    if (is_deleted(lock_)) lock_ = store.lock(id_);
    Fd restored = store.open_journal(id_, O_RDWR | O_APPEND | O_CREAT | O_TRUNC);
    ::lseek(journal_.get(), 0, SEEK_SET);
    std::array<char, 64 * KiB> buffer;
    while (const std::size_t count = read_some(journal_.get(), buffer))
      write_all(restored.get(), {buffer.data(), count});
    journal_ = std::move(restored);
  } catch (const Error& error) {
    warn(fmt::format("the journal '{}' was deleted and is lost: {}", path_, error.what()));
  }
}

}  // namespace raider
