#include <unistd.h>

#include "command_line.h"
#include "commands.h"
#include "last_run.h"
#include "store.h"

namespace raider {

Exit last_run_command(const Arguments& arguments) {
  std::optional<std::string> reference;
  const auto line =
      CommandLine::parse({.name = "last-run",
                          .operand = "",
                          .has_documents = false,
                          .options = {{"--session ID", "the session (default: the newest)",
                                       [&](const std::string& id) { reference = id; }}}},
                         arguments);
  if (!line) return Exit::ok;
  const FoundSession found = find_session(line->root, reference);
  JournalReader reader = found.store.read(found.id);
  LastRun last_run;
  while (const auto entry = reader.next()) last_run.add(*entry);
  Json told = record("session.last_run", {{"id", found.id}});
  write_record(STDOUT_FILENO, told.merge(last_run.to_json()));
  return Exit::ok;
}

}  // namespace raider
