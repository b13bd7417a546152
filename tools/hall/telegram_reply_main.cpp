// raider-tool-telegram_reply: sends a message through the Hall's bot.
#include "common/tool/tool.h"
#include "forward.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "telegram_reply",
  "description": "Send a Telegram message (plain text). Whoever sent a mission from Telegram sees only this, not your final answer; give just text to reach them. Other runs also need bot and chat_id.",
  "parameters": {"type": "object", "required": ["text"], "properties": {
    "text": {"type": "string"}, "bot": {"type": "string"}, "chat_id": {"type": "string"},
    "message_thread_id": {"type": "integer"}}},
  "effect": "message", "group": "hall", "timeout": 600
})";

ToolResult run(const ToolCall& call) {
  forward_to_hall("telegram_reply", call.arguments.json());
  return {.content = "sent"};
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, run}); }
