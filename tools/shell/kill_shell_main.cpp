// raider-tool-kill_shell: stops a background job.
#include "agent_job.h"
#include "common/tool/job.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "kill_shell",
  "description": "Stop a background shell, monitor or agent.",
  "parameters": {"type": "object", "required": ["shell_id"], "properties": {
    "shell_id": {"type": "string"}}},
  "effect": "none", "protocol": "jsonl",
  "claude": {"names": ["TaskStop", "KillShell", "KillBash"], "arguments": {"shell_id": "task_id"}},
  "aliases": {"arguments": {"id": "shell_id", "bash_id": "shell_id"}}
})";

ToolResult stop(ToolCall& call) {
  const std::string id = call.arguments.text("shell_id");
  std::optional<Job> job = Job::open(id);
  if (!job) return ask_about_agent(call, id, Json::object({{"action", "stop"}}));
  job->stop();
  return {.content = fmt::format("Stopped {}: {}", id, job->command())};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, stop}); }
