// raider-tool-enter_plan_mode: asks for the mode in which nothing is changed.
#include "common/tool/tool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "enter_plan_mode",
  "description": "Ask to switch to plan mode, to explore and agree on a plan before a large or unclear change.",
  "parameters": {"type": "object", "properties": {}},
  "effect": "none", "protocol": "jsonl", "group": "person",
  "claude": {"names": ["EnterPlanMode"]}
})";

ToolResult enter(ToolCall& call) {
  if (call.context.all["mode"] != "plan") call.demand(record("request.mode", {{"mode", "plan"}}));
  return {.content =
              "You are in plan mode: you can read and search, but not change or run anything. "
              "Study the code, settle open questions with ask_user, then present the steps with "
              "exit_plan_mode."};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, enter}); }
