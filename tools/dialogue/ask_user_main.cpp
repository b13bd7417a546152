// raider-tool-ask_user: puts a question to the person.
#include "common/tool/tool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "ask_user",
  "description": "Ask the user a question and wait for the answer. Only for what you cannot find out or sensibly decide yourself.",
  "parameters": {"type": "object", "required": ["question"], "properties": {
    "question": {"type": "string"},
    "options": {"type": "array", "items": {"type": "string"}}}},
  "effect": "none", "protocol": "jsonl", "group": "person",
  "claude": {"names": ["AskUserQuestion"]}
})";

ToolResult ask(ToolCall& call) {
  Json question = record("request.ask", {{"question", call.arguments.filled_text("question")}});
  question.set_if_any("options", call.arguments.json()["options"].strings());
  const Json reply = call.demand(question);
  const std::string_view answer = trim(reply["answer"].text());
  if (answer.empty()) throw Error("the user gave no answer");
  return {.content = fmt::format("The user answered: {}", answer)};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, ask}); }
