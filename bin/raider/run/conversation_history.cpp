// The ways in which a Conversation gets another history: it is resumed, cleared or rewound.
#include "run/conversation.h"
#include "stages/history.h"

namespace raider {

void Conversation::resume() {
  if (!options.resumes()) return;
  const History history =
      read_history(settings.root, stages.output.await_session(), options.full_history);
  stages.engine.add_lines(history.records);
  for (const std::string& note : history.notes) stages.output.notice(note);
  if (!history.todos.empty()) todos = restored_todos_ = history.todos;
  lifecycle.start_over("resume");
}

void Conversation::clear() {
  end("clear");
  stages.output.emit(record("history.cleared"));
  forget_history();
  lifecycle.start_over("clear");
}

void Conversation::rewind(const std::string& run) {
  const History history =
      read_history(settings.root, stages.output.await_session(), options.full_history, run);
  agents.stop_all();
  stages.output.emit(record("history.rewound", {{"before", run}}));
  forget_history();
  stages.engine.add_lines(history.records);
  if (!history.todos.empty()) todos = restored_todos_ = history.todos;
  lifecycle.start_over("resume");
}

void Conversation::forget_history() {
  stages.engine.add(record("history.cleared"));
  stages.supervisor.reset("conversation");
  context = fresh_context();
  inbox.notifications.clear();
  inbox.steering.clear();
  todos = Json::array();
  restored_todos_ = {};
  told = {};
  prompt_and_tools_.renew(situation());
}

}  // namespace raider
