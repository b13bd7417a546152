// raider-tool-agent: asks the driver for a subagent.
#include "common/tool/tool.h"

using namespace raider;

namespace {

// The driver adds the list of types to the description.
constexpr std::string_view description = R"({
  "name": "agent",
  "description": "Hand a task to a subagent, which sees only your prompt. Several run side by side.",
  "parameters": {"type": "object", "required": ["description", "prompt"], "properties": {
    "description": {"type": "string", "description": "A few words"},
    "prompt": {"type": "string"},
    "subagent_type": {"type": "string", "default": "general-purpose"},
    "model": {"type": "string", "enum": ["opus", "sonnet", "haiku"]},
    "run_in_background": {"type": "boolean"},
    "name": {"type": "string"},
    "isolation": {"type": "string", "enum": ["worktree"]}}},
  "effect": "none", "concurrent": true, "protocol": "jsonl", "group": "agent", "subject": "subagent_type",
  "role": "start_agent",
  "unlisted": ["name"],
  "claude": {"names": ["Agent", "Task"]}
})";

ToolResult start(ToolCall& call) {
  Json request = call.arguments.json();
  request.set("type", "request.agent").set("action", "start");
  return {.content = call.demand(request)["content"].text()};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, start}); }
