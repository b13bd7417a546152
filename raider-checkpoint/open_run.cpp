#include "open_run.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>

#include "common/json/jsonl.h"
#include "common/os/clock.h"
#include "common/os/descendants.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/os/random.h"

namespace raider {
namespace {

constexpr std::string_view claims_ending = ".claims";
constexpr std::string_view objects_ending = ".objects";
constexpr double patience_seconds = 120;

/// Returns the paths of the open runs, without an ending.
std::vector<std::string> runs_in(const std::string& folder) {
  std::vector<std::string> runs;
  for (const std::string& name : list_directory(folder))
    if (name.ends_with(claims_ending))
      runs.push_back(join_path(folder, name.substr(0, name.size() - claims_ending.size())));
  return runs;
}

std::string file_of(const std::string& run, std::string_view ending) {
  return run + std::string(ending);
}

/// The first is the checkpoint with the processes. There are none if the run has just been closed.
std::vector<Json> records_of(const std::string& run) {
  std::vector<Json> records;
  for (const std::string& line :
       split(read_file_if_exists(file_of(run, claims_ending), 512 * MiB).value_or(""), '\n'))
    if (const std::optional<Json> record = Json::try_parse(line)) records.push_back(*record);
  return records;
}

void remove_run(const std::string& run) {
  for (const std::string_view ending : {objects_ending, claims_ending})
    ::unlink(file_of(run, ending).c_str());
}

/// Returns the lock of a run if its recorder no longer holds it.
Fd lock_if_dead(const std::string& run) {
  Fd file(::open(file_of(run, claims_ending).c_str(), O_RDWR | O_CLOEXEC));
  return file && ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(file) : Fd();
}

bool is_closing_alone(const std::string& run) {
  const std::vector<Json> records = records_of(run);
  if (records.empty() || lock_if_dead(run)) return false;
  const auto recorder = stat_of_process(static_cast<pid_t>(records[0]["recorder"].integer()));
  return recorder && recorder->name.starts_with("raider-check") &&
         recorder->parent != records[0]["owner"].integer();
}

}  // namespace

OpenRun::OpenRun(const Store& store, const Checkpoint& checkpoint)
    : path_(join_path(store.open_runs(), random_hex(12))),
      claims_(Fd::open(path_, O_WRONLY | O_CREAT | O_EXCL | O_APPEND, 0600)) {
  // It gets its name once it is locked, or another process could take it for dead.
  try {
    ::flock(claims_.get(), LOCK_EX);
    Json header = checkpoint.to_json();
    write_record(claims_.get(), header.set("recorder", ::getpid()).set("owner", ::getppid()));
    if (std::rename(path_.c_str(), file_of(path_, claims_ending).c_str()) != 0)
      throw SysError("cannot rename");
    objects_ = Fd::open(file_of(path_, objects_ending), O_WRONLY | O_CREAT | O_APPEND, 0600);
  } catch (const SysError& error) {
    ::unlink(path_.c_str());
    throw SysError(error.code(), "cannot write in '{}'", store.open_runs());
  }
}

void OpenRun::claim(Json claim) { write_record(claims_.get(), claim.set("time", epoch_seconds())); }

void OpenRun::rely_on(const std::vector<std::string>& ids) {
  write_all(objects_.get(), join(ids, "\n") + '\n');
}

void OpenRun::close() { remove_run(path_); }

Claims OpenRun::claims_of_others(double since) const {
  Claims claims;
  for (const std::string& run : runs_in(parent_of(path_)))
    for (const Json& claim : run == path_ ? std::vector<Json>{} : records_of(run))
      if (!claim.has("path") || claim["time"].number() >= since) claims.add(claim);
  return claims;
}

void settle_dead_runs(const Store& store) {
  for (const std::string& run : runs_in(store.open_runs())) {
    const Fd lock = lock_if_dead(run);
    if (!lock) continue;
    if (const std::vector<Json> records = records_of(run); records.size() > 1) {
      Checkpoint checkpoint = Checkpoint::from(records[0]);
      checkpoint.is_broken = true;
      store.add(checkpoint, {});
    }
    remove_run(run);
  }
}

void await_killed_runs(const Store& store) {
  const double deadline = steady_seconds() + patience_seconds;
  for (const std::string& run : runs_in(store.open_runs())) {
    while (is_closing_alone(run)) {
      if (steady_seconds() > deadline)
        throw Error("the checkpoint of a run that was killed is not ready\nhint: try again later");
      ::poll(nullptr, 0, 10);
    }
  }
}

Names objects_of_open_runs(const Store& store) {
  Names ids;
  for (const std::string& run : runs_in(store.open_runs()))
    for (std::string& id :
         split(read_file_if_exists(file_of(run, objects_ending), 512 * MiB).value_or(""), '\n'))
      ids.insert(std::move(id));
  return ids;
}

}  // namespace raider
