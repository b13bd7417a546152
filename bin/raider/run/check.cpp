#include "run/check.h"

#include "run/tool_requests.h"

namespace raider {
namespace {

constexpr int timeout_seconds = 600;

}  // namespace

std::optional<std::string> run_check(Conversation& c) {
  const std::string& command = c.options.check;
  if (command.empty()) return std::nullopt;
  const Tool* shell = with_role(c.tools.known(), "run_shell");
  if (shell == nullptr) throw Error("--check needs a tool that runs commands");
  ToolInvocation invocation = c.invocation(
      "check", *shell, Json::object({{"command", command}, {"timeout", timeout_seconds}}));
  // Without state a command cannot move to the background, so its timeout is a failure.
  invocation.environment.set("RAIDER_STATE_DIR", nullptr);
  // The command is the user's own and needs no rule, but it may run the model's code, so it gets
  // the sandbox that the model's commands get.
  c.gate.allows_unasked(invocation);
  c.checkpoints.before(invocation);
  const ToolResult result = call_quietly(c, invocation);
  c.stages.output.emit(record("check.ran", {{"command", command}, {"ok", result.ok()}}));
  return result.ok() ? std::nullopt : std::optional(result.content);
}

}  // namespace raider
