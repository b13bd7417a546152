#include "run/worktree.h"

#include "common/os/paths.h"
#include "run/tool_requests.h"

namespace raider {
namespace {

/// The worktree tools do the git work here too, so it happens where the tools run.
ToolResult call_worktree_tool(Conversation& c, std::string_view role, const Json& arguments,
                              std::string_view reason) {
  const Tool* tool = with_role(c.tools.known(), role);
  if (tool == nullptr) throw Error("no tool has the role '{}'", role);
  ToolInvocation invocation = c.invocation("worktree", *tool, arguments);
  invocation.context.set("reason", reason);
  return call_quietly(c, invocation);
}

}  // namespace

std::string worktree_folder(const Settings& settings) {
  return join_path(settings.repository,
                   settings.claude ? ".claude/worktrees" : ".raider/worktrees");
}

Json change_root(Conversation& c, const ToolInvocation& invocation, const Json& root) {
  if (invocation.tool->effect != Effect::write)
    throw Error("only a tool with the effect 'write' may change the root");
  if (!c.options.work_in.empty()) throw Error("a run in a scratch copy cannot leave it");
  if (root.is_null()) {
    c.gate.enter_root(std::nullopt);
    return Json::object();
  }
  const std::string real = c.stages.supervisor.resolve(invocation.root, {root.text()}).at(0);
  const bool is_ours = is_within(parent_of(real), worktree_folder(c.settings));
  if (!is_ours)
    if (const auto refusal =
            c.gate.confirm(invocation, fmt::format("'{}' would become the root", real)))
      throw Error("{}", *refusal);
  c.gate.enter_root(real);
  return Json::object();
}

void enter_own_worktree(Conversation& c, const std::string& name) {
  const ToolResult result =
      call_worktree_tool(c, "enter_worktree", Json::object({{"name", name}}), "agent");
  if (!result.ok()) throw Error("cannot isolate the agent: {}", result.content);
}

void leave_worktree(Conversation& c, std::string_view reason) {
  if (c.worktree.is_null()) return;
  const std::string path = c.worktree["path"].text();
  for (const char* action : {"remove", "keep"}) {
    if (!call_worktree_tool(c, "leave_worktree", Json::object({{"action", action}}), reason).ok())
      continue;
    if (action == std::string_view("keep") && !c.agent_spec)
      c.stages.output.notice(fmt::format("kept the worktree '{}'", path));
    return;
  }
}

}  // namespace raider
