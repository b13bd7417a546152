#include "command_line.h"
#include "commands.h"
#include "history.h"
#include "session.h"

namespace raider {

Exit fork_command(const Arguments& arguments) {
  History::Depth depth = History::Depth::full;
  std::string before;
  const auto line = CommandLine::parse(
      {.name = "fork",
       .options = {{"--history answers|full", "answers: leave out the tool calls",
                    [&](const std::string& name) { depth = History::depth_named(name); }},
                   {"--before RUN", "leave out this run, such as r3, and the later ones",
                    store(before)}}},
      arguments);
  if (!line) return Exit::ok;
  const FoundSession source = find_session(line->root, line->reference);
  JournalReader reader = source.store.read(source.id);
  reader.stop_before(before);
  History history = History::read(reader, depth);
  const std::size_t messages = history.messages();
  if (!history.todos.empty())
    history.records.push_back(record("todo.updated", {{"todos", history.todos}}));

  Json facts = Json::object({{"forked_from", source.id}});
  Session fork = Session::create(line->root, facts.set_if_any("last_run", history.last_run));
  try {
    for (Json& json : history.records) {
      fork.stamp(json);
      fork.append(json.dump() + '\n');
    }
  } catch (const SysError&) {
    source.store.remove(fork.id());  // half a conversation must not pass for the whole
    throw;
  }
  line->answer(Json::object({{"id", fork.id()},
                             {"path", fork.path()},
                             {"forked_from", source.id},
                             {"messages", messages}}),
               fmt::format("{} forked from {} with {}\n", fork.id(), source.id,
                           counted(messages, "message")));
  return Exit::ok;
}

}  // namespace raider
