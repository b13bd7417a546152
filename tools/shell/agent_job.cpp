#include "agent_job.h"

#include <unistd.h>

namespace raider {

ToolResult ask_about_agent(ToolCall& call, const std::string& id, Json fields) {
  const bool has_driver = state_path(StateScope::process, "").has_value();
  if (!has_driver || id.starts_with("bash_")) throw Error("no background job has the id '{}'", id);
  const Json answer = call.demand(fields.set("type", "request.agent").set("id", id));
  if (answer["waiting"].flag()) print_waiting(id);
  return {.content = answer["content"].text()};
}

void print_waiting(const std::string& id) {
  write_record(STDOUT_FILENO, record("job.waiting", {{"id", id}}));
}

}  // namespace raider
