#include "run/skills.h"

#include "run/tool_requests.h"

namespace raider {

std::string load_skill(Conversation& c, const Skill& skill, const std::string& arguments,
                       Caller caller) {
  c.gate.allow_for_run(skill.allowed_tools, skill.path);
  const auto call = [&c](std::string_view role, const Json& its_arguments,
                         bool check_only) -> std::optional<ToolOutput> {
    const Tool* tool = with_role(c.tools.all(), role);
    if (tool == nullptr) return std::nullopt;
    ToolInvocation invocation = c.invocation("skill", *tool, its_arguments);
    // Without state a command cannot move to the background, so its timeout is a failure.
    if (tool->effect == Effect::code) invocation.environment.set("RAIDER_STATE_DIR", nullptr);
    if (!c.gate.allows_unasked(invocation)) return std::nullopt;
    if (check_only) return ToolOutput{.ok = true};
    const ToolResult result = call_quietly(c, invocation);
    return ToolOutput{result.ok(), result.content, tool->name};
  };
  std::string text = render_skill(
      skill, arguments, caller,
      {.root = c.gate.root(), .session = c.stages.output.await_session(), .call = call});
  c.show_warnings();
  return text;
}

}  // namespace raider
