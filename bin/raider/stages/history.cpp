#include "stages/history.h"

#include <unistd.h>

#include "common/json/jsonl.h"
#include "common/os/capture.h"
#include "common/os/error.h"
#include "common/raider/install.h"

namespace raider {

History read_history(const std::string& root, const std::string& session, bool with_calls,
                     const std::string& before) {
  const Fd status = Fd::in_memory("");
  Command command{
      .argv = {find_program("raider-journal"), "history", session, "-r", root, "--status-fd", "3"},
      .descriptors = {{3, status.get()}}};
  if (with_calls) command.argv.emplace_back("--full");
  if (!before.empty()) command.argv.push_back("--before=" + before);
  Captured run = capture(command, "", {.bytes = 256 * MiB});
  if (!run.ok()) throw Error("cannot resume '{}': raider-journal {}", session, run.problem());

  History history{.records = std::move(run.out)};
  ::lseek(status.get(), 0, SEEK_SET);
  read_records(status.get(), [&](const Json& told) {
    if (told["type"] == "notice") history.notes.push_back(told["text"].text());
    if (told["type"] == "session.resumed") history.todos = told["todos"];
  });
  return history;
}

std::string ask_journal(const std::string& root, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), find_program("raider-journal"));
  arguments.insert(arguments.end(), {"-r", root});
  Captured run = capture({.argv = std::move(arguments)}, "", {.bytes = 256 * MiB});
  if (run.overflowed || run.timed_out || (!run.ok() && run.out.empty()))
    throw Error("raider-journal {}", run.problem());
  return std::move(run.out);
}

std::vector<Json> recorded_events(const std::string& root, const std::string& session,
                                  const std::vector<std::string>& types) {
  Pipe out = Pipe::create();
  const Child journal = Child::spawn(
      {.argv = {find_program("raider-journal"), "show", session, "-r", root, "--events"},
       .descriptors = {{STDOUT_FILENO, out.write.get()}}});
  out.write.close();
  std::vector<Json> events;
  read_records(out.read.get(), [&](const Json& event) {
    if (is_among(event["type"].text(), types)) events.push_back(event);
  });
  return events;
}

}  // namespace raider
