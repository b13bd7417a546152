// raider-tool-exit_plan_mode: presents a plan, and leaves plan mode if it is approved.
#include "common/tool/tool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "exit_plan_mode",
  "description": "Present your finished plan. If the user approves it, plan mode ends and you carry it out.",
  "parameters": {"type": "object", "required": ["plan"], "properties": {
    "plan": {"type": "string", "description": "In Markdown"}}},
  "effect": "none", "protocol": "jsonl", "group": "planning",
  "claude": {"names": ["ExitPlanMode"]}
})";

ToolResult leave(ToolCall& call) {
  const std::string plan = call.arguments.filled_text("plan");
  if (call.context.all["mode"] != "plan")
    throw Error("you are not in plan mode\nhint: go on with the work");
  call.demand(record("request.mode", {{"mode", "default"}, {"plan", plan}}));
  return {.content = "The user approved the plan. Carry it out:\n\n" + plan};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, leave}); }
