// The ways in which a Conversation gets another history: it is resumed, cleared or rewound.
#include "run/conversation.h"
#include "stages/history.h"

namespace raider {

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

void Conversation::set_effort(const std::string& level) {
  settings_.engine.options.set("effort", level);
  stages.engine.add(record("configure", {{"effort", level}}));
}

}  // namespace raider
