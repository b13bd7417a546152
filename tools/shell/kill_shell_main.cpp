// raider-tool-kill_shell: stops a background shell.
#include "common/tool/tool.h"
#include "job.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "kill_shell",
  "description": "Stop a background shell and everything it started.",
  "parameters": {"type": "object", "required": ["shell_id"], "properties": {
    "shell_id": {"type": "string"}}},
  "effect": "none",
  "claude": {"names": ["TaskStop", "KillShell", "KillBash"], "arguments": {"shell_id": "task_id"}}
})";

constexpr double patience_seconds = 10;

ToolResult stop(const ToolCall& call) {
  Job job = Job::open(call.arguments.text("shell_id"));
  if (job.wait(0)) throw Error("'{}' is not running", job.id());
  job.request_stop();
  if (!job.wait(patience_seconds)) throw Error("'{}' does not stop", job.id());
  return {.content = fmt::format("Stopped {}: {}", job.id(), job.command())};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, stop}); }
