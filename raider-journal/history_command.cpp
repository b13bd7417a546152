#include "command_line.h"
#include "commands.h"
#include "history.h"
#include "printer.h"
#include "store.h"

namespace raider {
namespace {

Json as_the_model_got_it(Json record) {
  if (record.has("preface"))
    record.set("content", record["preface"].text() + record["content"].text()).erase("preface");
  return record;
}

}  // namespace

Exit history_command(const Arguments& arguments) {
  bool is_full = false;
  std::string before;
  std::optional<int> status_fd;
  const auto line = CommandLine::parse(
      {.name = "history",
       .has_documents = false,
       .options = {{"--full", "also tool calls, results and unanswered runs", turn_on(is_full)},
                   {"--before RUN", "as it was before that run, such as r3", store(before)},
                   status_option(status_fd)}},
      arguments);
  if (!line) return Exit::ok;
  // First, or a descriptor of our own could take the number of one that is not open.
  const Fd status = status_fd ? Fd::duplicate(*status_fd) : Fd();

  const FoundSession found = find_session(line->root, line->reference);
  JournalReader reader = found.store.read(found.id);
  reader.stop_before(before);
  const History history =
      History::read(reader, is_full ? History::Depth::full : History::Depth::answers);
  Printer printer;
  for (const Json& json : history.records) printer.line(as_the_model_got_it(json).dump());
  printer.flush();

  if (!status) {
    for (const std::string& note : history.notes) warn(note);
    return Exit::ok;
  }
  const std::size_t runs = reader.outline().runs().size();
  const std::size_t messages = history.messages();
  std::vector<std::string> notes = history.notes;
  notes.insert(notes.begin(), fmt::format("resumed session {}: {}, {}", found.id,
                                          counted(runs, "run"), counted(messages, "message")));
  for (const std::string& note : notes)
    write_record(status.get(), record("notice", {{"text", note}}));
  write_record(
      status.get(),
      record("session.resumed",
             {{"id", found.id}, {"runs", runs}, {"messages", messages}, {"todos", history.todos}}));
  return Exit::ok;
}

}  // namespace raider
