// raider-tool-skill: asks the driver to put a skill's text into the conversation.
#include "common/os/error.h"
#include "common/tool/tool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "skill",
  "description": "Load a listed skill. Its instructions arrive in the next message; follow them.",
  "parameters": {"type": "object", "required": ["skill"], "properties": {
    "skill": {"type": "string", "description": "Its name"},
    "args": {"type": "string"}}},
  "effect": "read", "protocol": "jsonl", "group": "skill", "subject": "skill", "timeout": 600,
  "role": "load_skill",
  "claude": {"names": ["Skill"]}
})";

ToolResult load(ToolCall& call) {
  std::string name = call.arguments.text("skill");
  if (name.starts_with('/')) name.erase(0, 1);
  const Json answer = call.request(
      record("request.message", {{"skill", name}, {"args", call.arguments.text("args", "")}}));
  if (answer.has("error"))
    throw Error("<tool_use_error>{}</tool_use_error>", answer["error"].text());
  return {.content = "Launching skill: " + name};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, load}); }
