#include "run/hooks/tool_hooks.h"

#include "common/os/paths.h"
#include "common/text/patch.h"
#include "core/arguments.h"
#include "run/hooks/claude_arguments.h"
#include "run/hooks/lifecycle.h"

namespace raider {
namespace {

/// A cancel must stay quick.
constexpr double seconds_after_cancel = 2;

/// A patch is an edit of each of its files to the hooks, so that those written for Edit guard it.
std::vector<Json> inputs_of(const ToolInvocation& invocation) {
  const Tool& tool = *invocation.tool;
  Json input = to_claude_arguments(tool, invocation.arguments, invocation.root);
  if (tool.patch_argument.empty()) return {input};
  const std::string folder = join_path(invocation.root, input["working_directory"].text());
  std::vector<Json> inputs;
  std::vector<FilePatch> files;
  try {
    files = parse_patch(input[tool.patch_argument].text());
  } catch (const Error&) {
    return {input};  // it never ran, and this is the report of that
  }
  for (const FilePatch& file : files) {
    std::map<char, std::string> texts;
    for (const Hunk& hunk : file.hunks)
      for (const Hunk::Line& line : hunk.lines) texts[line.mark] += line.text + '\n';
    for (const std::string& path : {file.path, file.move_to})
      if (!path.empty())
        inputs.push_back(Json::object({{"file_path", normal_path(join_path(folder, path))},
                                       {"old_string", texts['-']},
                                       {"new_string", texts['+']}}));
  }
  return inputs;
}

HookReply fire(Hooks& hooks, const std::string& name, ToolInvocation& invocation, Json fields,
               std::string& remarks) {
  const Tool& tool = *invocation.tool;
  const bool is_patch = !tool.patch_argument.empty();
  fields.set("tool_name", is_patch ? "Edit" : claude_name_of(tool))
      .set("tool_use_id", invocation.call);
  HookEvent event{name, tool.claude["names"].strings(), fields, &invocation};
  event.subjects.push_back(tool.name);
  if (is_patch) event.subjects.insert(event.subjects.end(), {"Edit", "Write"});
  if (fields["is_interrupt"].flag()) event.max_seconds = seconds_after_cancel;
  HookReply reply;
  bool allows_all = true;
  for (const Json& input : inputs_of(invocation)) {
    event.fields.set("tool_input", input);
    const HookReply one = hooks.fire(event);
    allows_all = allows_all && one.verdict.kind == HookVerdict::allow;
    reply.merge(one);
  }
  if (reply.verdict.kind == HookVerdict::allow && !allows_all) reply.verdict = {};
  for (const std::string& text :
       context_reminders(reply.context, name + ':' + claude_name_of(tool)))
    remarks += "\n\n" + text;
  if (reply.stop) throw Outcome::cancelled("hook_stopped");
  return reply;
}

}  // namespace

HookVerdict before_tool(Hooks& hooks, ToolInvocation& invocation, std::string& remarks) {
  if (!hooks.has("PreToolUse")) return {};
  const HookReply reply = fire(hooks, "PreToolUse", invocation, Json::object(), remarks);
  if (!reply.objections.empty()) return {HookVerdict::deny, join(reply.objections, "\n")};
  if (reply.updated_input.is_null()) return reply.verdict;
  try {
    if (!reply.updated_input.is_object()) throw Error("'updatedInput' is no object");
    const Tool& tool = *invocation.tool;
    invocation.arguments = fit_arguments(from_claude_arguments(tool, reply.updated_input), tool);
  } catch (const Error& error) {
    throw Error("A PreToolUse hook gave invalid arguments: {}", error.what());
  }
  return reply.verdict;
}

void before_task_change(Hooks& hooks, const ToolInvocation& invocation, const Json& todos) {
  const Json& arguments = invocation.arguments;
  const bool creates = invocation.tool->is_named("TaskCreate");
  const bool completes =
      invocation.tool->is_named("TaskUpdate") && arguments["status"] == "completed";
  if (!creates && !completes) return;

  std::int64_t highest_id = 0;
  Json task =
      Json::object({{"content", arguments["subject"]}, {"description", arguments["description"]}});
  for (const Json& other : todos.items()) {
    highest_id = std::max(highest_id, parse_integer(other["id"].text()).value_or(0));
    if (completes && other["id"] == arguments["taskId"]) task = other;
  }
  if (completes && (!task.has("id") || task["status"] == "completed")) return;
  const HookEvent event{
      .name = creates ? "TaskCreated" : "TaskCompleted",
      .fields =
          Json::object({{"task_id", creates ? Json(std::to_string(highest_id + 1)) : task["id"]},
                        {"task_subject", task["content"]},
                        {"task_description", task["description"]}})};
  const HookReply reply = hooks.fire(event);
  if (reply.stop) throw Outcome::cancelled("hook_stopped");
  if (!reply.objections.empty())
    throw Error("{} hook error: {}", event.name, join(reply.objections, "\n"));
}

void after_tool(Hooks& hooks, ToolInvocation& invocation, const ToolResult& result,
                std::string& remarks) {
  const std::string name = result.ok() ? "PostToolUse" : "PostToolUseFailure";
  if (!hooks.has(name)) return;
  const Json block = Json::object({{"type", "text"}, {"text", result.content}});
  const Json fields =
      result.ok()
          ? Json::object({{"tool_response", Json::object({{"content", Json::array({block})}})}})
          : Json::object(
                {{"error", result.content}, {"is_interrupt", result.status == "cancelled"}});
  for (const std::string& objection : fire(hooks, name, invocation, fields, remarks).objections)
    remarks += fmt::format("\n\n{}:{} hook feedback: {}", name, claude_name_of(*invocation.tool),
                           objection);
}

}  // namespace raider
