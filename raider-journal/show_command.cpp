#include "command_line.h"
#include "commands.h"
#include "event_text.h"
#include "markdown.h"
#include "printer.h"
#include "session_id.h"
#include "store.h"

namespace raider {
namespace {

void show_events(JournalReader& reader) {
  Printer printer;
  while (const auto entry = reader.next()) printer.line(entry->line);
  printer.flush();
  if (!reader.damaged().empty()) warn(reader.notes().front());
}

void show_text(const FoundSession& found, JournalReader& reader) {
  Printer printer;
  printer.line(fmt::format("session {}, created {}", found.id, creation_time_of(found.id)));
  while (const auto entry = reader.next()) {
    if (const auto text = event_text(*entry)) printer.line(*text);
    if (entry->type != "session.created") continue;
    const Json created = entry->json();
    if (created.has("forked_from"))
      printer.line("forked from " + one_line(created["forked_from"].text(), 40));
    if (created.has("parent"))
      printer.line("subagent of " + one_line(created["parent"].text(), 40));
  }
  const std::vector<std::string> notes = reader.notes();
  if (!notes.empty()) printer.line("\nnote: " + join(notes, "\nnote: "));
  printer.flush();
}

void show_markdown(const FoundSession& found, JournalReader& reader) {
  Printer printer;
  printer.line("# Session " + found.id);
  while (const auto entry = reader.next())
    if (const std::string blocks = markdown_of(*entry); !blocks.empty())
      printer.line('\n' + blocks);
  printer.flush();
  for (const std::string& note : reader.notes()) warn(note);
}

Json document_of(const FoundSession& found, JournalReader& reader) {
  Json events = Json::array();
  while (const auto entry = reader.next()) events.push(entry->json());
  Json runs = Json::array();
  Json unknown = Json::array();
  for (const RunOutline& run : reader.outline().runs()) {
    runs.push(Json::object({{"run", run.id}, {"status", run.status}}));
    for (const CallOutline& call : run.unknown_calls)
      unknown.push(Json::object({{"run", run.id}, {"call", call.call}, {"name", call.name}}));
  }
  Json document = Json::object({{"id", found.id},
                                {"path", found.store.path_of(found.id)},
                                {"damaged", reader.damaged()},
                                {"runs", runs},
                                {"unknown", unknown}});
  document.set("events", std::move(events));
  return document;
}

}  // namespace

Exit show_command(const Arguments& arguments) {
  bool wants_events = false;
  bool wants_markdown = false;
  const auto line = CommandLine::parse(
      {.name = "show",
       .options = {{"--events", "print the records as they are", turn_on(wants_events)},
                   {"--markdown", "print a transcript to share", turn_on(wants_markdown)}}},
      arguments);
  if (!line) return Exit::ok;
  if (int{wants_events} + int{wants_markdown} + int{line->encoding.has_value()} > 1)
    throw UsageError("'--markdown', '--events' and a document format exclude each other");
  const FoundSession found = find_session(line->root, line->reference);
  JournalReader reader = found.store.read(found.id);
  if (wants_events)
    show_events(reader);
  else if (wants_markdown)
    show_markdown(found, reader);
  else if (line->encoding)
    line->answer(document_of(found, reader));
  else
    show_text(found, reader);
  return Exit::ok;
}

}  // namespace raider
