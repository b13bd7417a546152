// raider-tool-send_message: passes a message to a subagent, by way of the driver.
#include "common/tool/tool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "send_message",
  "description": "Message a subagent, or resume one.",
  "parameters": {"type": "object", "required": ["to", "message"], "properties": {
    "to": {"type": "string"},
    "message": {"type": "string"},
    "summary": {"type": "string"}}},
  "effect": "none", "protocol": "jsonl", "group": "agent",
  "unlisted": ["summary"],
  "claude": {"names": ["SendMessage"]}
})";

ToolResult send(ToolCall& call) {
  const Json request = record("request.agent", {{"action", "send"},
                                                {"to", call.arguments.text("to")},
                                                {"message", call.arguments.text("message")}});
  return {.content = call.demand(request)["content"].text()};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, send}); }
