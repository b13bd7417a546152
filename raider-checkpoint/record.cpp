#include "record.h"

#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/json/jsonl.h"
#include "recording.h"

namespace raider {
namespace {

constexpr int patience_milliseconds = 30'000;

void tell(const Json& told) {
  try {
    write_record(STDOUT_FILENO, told);
  } catch (const SysError&) {
    return;  // a raider that was killed needs its checkpoint most
  }
}

void notice(std::string_view text) { tell(record("notice", {{"text", text}})); }

void prepare_for(const Json& change, Recording& recording) {
  if (!change.has("paths")) recording.before_any_change(change["command"].text());
  for (const std::string& path : change["paths"].strings()) {
    try {
      recording.before_change_of(path);
    } catch (const Error& error) {
      notice(fmt::format("undo will not cover '{}': {}", path, error.what()));
    }
  }
}

}  // namespace

Exit record_changes(const std::string& root, const Checkpoint& run) {
  Recording recording(root, run, notice);
  Fd worker;
  Json end;
  read_records(STDIN_FILENO, [&](const Json& told) {
    if (told["type"] == "change.none")
      recording.note_pause(told["from"].number(), told["to"].number());
    if (told["type"] == "change.end") end = told;
    if (told["type"] != "change.due") return;
    if (told.has("worker") && !worker)
      worker = Fd(static_cast<int>(::syscall(SYS_pidfd_open, told["worker"].integer(), 0)));
    prepare_for(told, recording);
    tell(record("change.ready"));
  });
  // Without a word the run is over for good, and what it has started may write as it ends.
  const bool has_settled =
      !end.is_null() || !worker || is_ready(worker.get(), POLLIN, patience_milliseconds);
  if (const auto checkpoint = recording.finish(end["left_running"].flag() || !has_settled))
    tell(checkpoint->to_json());
  return Exit::ok;
}

}  // namespace raider
