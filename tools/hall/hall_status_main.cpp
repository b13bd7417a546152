// raider-tool-hall_status: tells what the Hall is doing.
#include "common/tool/tool.h"
#include "forward.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "hall_status",
  "description": "Show the raiders of the Hall, and how many missions run and wait.",
  "parameters": {"type": "object", "properties": {}},
  "effect": "none", "group": "hall"
})";

ToolResult run(const ToolCall& call) {
  return {.content = forward_to_hall("status", call.arguments.json()).dump()};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, run}); }
