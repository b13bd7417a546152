// raider-tool-hall_spawn: gives the Hall another mission.
#include "common/tool/tool.h"
#include "forward.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "hall_spawn",
  "description": "Give a raider of the Hall a mission. Returns at once, without its result. Digits before the name (1bjorn) make missions run in turn, in one session.",
  "parameters": {"type": "object", "required": ["name", "mission"], "properties": {
    "name": {"type": "string"}, "mission": {"type": "string"}}},
  "effect": "message", "group": "hall", "subject": "name"
})";

ToolResult run(const ToolCall& call) {
  return {.content = forward_to_hall("spawn", call.arguments.json()).dump()};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, run}); }
