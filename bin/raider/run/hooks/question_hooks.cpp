#include "run/hooks/question_hooks.h"

#include "common/os/environment.h"
#include "run/hooks/claude_arguments.h"

namespace raider {
namespace {

constexpr int idle_seconds = 60;
constexpr int longest_idle_seconds = 24 * 3600;

HookEvent notification(const std::string& type, const std::string& message) {
  return {"Notification",
          {type},
          Json::object({{"notification_type", type}, {"title", "raider"}, {"message", message}})};
}

}  // namespace

HookVerdict before_permission_question(Hooks& hooks, ToolInvocation& invocation) {
  if (!hooks.has("PermissionRequest")) return {};
  const Tool& tool = *invocation.tool;
  const Json input = to_claude_arguments(tool, invocation.arguments, invocation.root);
  HookEvent event{"PermissionRequest", tool.claude["names"].strings(),
                  Json::object({{"tool_name", claude_name_of(tool)}, {"tool_input", input}}),
                  &invocation};
  event.subjects.push_back(tool.name);
  const HookReply reply = hooks.fire(event);
  if (reply.stop) throw Outcome::cancelled("hook_stopped");
  if (!reply.objections.empty()) return {HookVerdict::deny, join(reply.objections, "\n")};
  // The hook has agreed to another call than the one that the policy has judged.
  if (!reply.updated_input.is_null() && reply.updated_input != input)
    return {HookVerdict::deny, "a PermissionRequest hook allows it only with other arguments: " +
                                   reply.updated_input.dump()};
  return reply.verdict;
}

void notify_of_question(Hooks& hooks, const Json& question) {
  if (question.has("question"))
    hooks.fire(notification("elicitation_dialog", one_line(question["question"].text(), 200)));
  else
    hooks.fire(notification("permission_prompt",
                            "raider needs your permission to use " + question["tool"].text()));
}

Poller::Watch notify_when_idle(Hooks& hooks) {
  return hooks.fire_after(env_number("RAIDER_IDLE_SECONDS", idle_seconds, 0, longest_idle_seconds),
                          notification("idle_prompt", "raider is waiting for your input"));
}

}  // namespace raider
