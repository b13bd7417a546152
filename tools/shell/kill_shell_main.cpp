// raider-tool-kill_shell: stops a background shell.
#include "common/tool/tool.h"
#include "common/tool/job.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "kill_shell",
  "description": "Stop a background shell or monitor and everything it started.",
  "parameters": {"type": "object", "required": ["shell_id"], "properties": {
    "shell_id": {"type": "string"}}},
  "effect": "none",
  "claude": {"names": ["TaskStop", "KillShell", "KillBash"], "arguments": {"shell_id": "task_id"}}
})";

ToolResult stop(const ToolCall& call) {
  Job job = Job::open(call.arguments.text("shell_id"));
  job.stop();
  return {.content = fmt::format("Stopped {}: {}", job.id(), job.command())};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, stop}); }
