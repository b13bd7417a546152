#include "run/tool_round.h"

#include <algorithm>

#include "common/os/paths.h"
#include "run/real_call.h"
#include "run/tool_requests.h"

namespace raider {
namespace {

constexpr std::size_t max_concurrent_calls = 32;

}  // namespace

void ToolRound::run(const std::vector<ToolCall>& calls) {
  for (const ToolCall& given : calls) {
    ToolCall call = real_call(given, c_.tools);
    const Tool* tool = c_.tools.find(call.name);
    const bool mends = tool != nullptr && c_.has_small_window() && c_.options.tool_runner.empty();
    const std::string remark = mends ? mend_made_up_paths(call, *tool, c_.gate.root()) : "";
    if (!is_concurrent(call) || open_.size() == max_concurrent_calls) finish_open_calls();
    begin(call, given);
    open_.back().remarks += remark;
    if (!is_concurrent(call)) finish_open_calls();
  }
  finish_open_calls();
}

void ToolRound::abandon() {
  Supervisor& supervisor = c_.stages.supervisor;
  c_.agents.stop_foreground();
  supervisor.cancel();
  bool runs_hooks = true;
  for (OpenCall& open : std::exchange(open_, {})) {
    if (supervisor.has_result(open.call.id)) open.result = supervisor.take_result(open.call.id);
    if (!open.result) open.result = {"cancelled", "The call was cancelled."};
    if (runs_hooks && open.invocation.tool != nullptr && open.result->status == "cancelled")
      runs_hooks = c_.hooks.after_stop(
          [&] { after_tool(c_.hooks, open.invocation, *open.result, open.remarks); });
    report(open);
  }
}

bool ToolRound::is_concurrent(const ToolCall& call) const {
  const Tool* tool = c_.tools.find(call.name);
  return tool != nullptr && tool->is_concurrent;
}

void ToolRound::begin(const ToolCall& call, const ToolCall& sent) {
  Stages& stages = c_.stages;
  stages.event_loop.check();
  ++c_.metrics.tool_calls;
  Json event = record("tool.call", {{"call", call.id},
                                    {"name", call.name},
                                    {"arguments", call.arguments},
                                    {"status", "dispatched"}});
  // A resumed conversation needs the model's own words.
  if (sent.name != call.name || sent.arguments != call.arguments)
    event.set("sent", Json::object({{"name", sent.name}, {"arguments", sent.arguments}}));
  stages.output.emit(std::move(event));
  OpenCall& open = open_.emplace_back(call);
  try {
    admit(open);
    if (c_.shows_previews)
      if (const std::string preview = stages.supervisor.preview(open.invocation); !preview.empty())
        stages.output.emit(record("tool.preview", {{"call", call.id}, {"preview", preview}}));
    // No change on disk may lack its record.
    if (open.invocation.tool->effect != Effect::read) stages.output.await_calls_recorded();
    c_.checkpoints.before(open.invocation);
    stages.event_loop.check();
    stages.supervisor.start(open.invocation);
  } catch (const Error& error) {
    open.result = ToolResult::failed(error.what());
  }
}

void ToolRound::admit(OpenCall& open) {
  c_.apply_rights();
  const ToolCall& call = open.call;
  const Tool* tool = c_.tools.find(call.name);
  if (tool == nullptr)
    throw Error("There is no tool '{}'. The tools are: {}", call.name,
                join(c_.tools.names(), ", "));
  open.invocation = c_.invocation(call.id, *tool, call.arguments);
  if (tool->role == "find_tools") open.invocation.context.set("tools", c_.tools.deferred_names());
  if (const auto window = c_.window()) open.invocation.context.set("window", *window);
  check_arguments(open);
  const HookVerdict verdict = before_tool(c_.hooks, open.invocation, open.remarks);
  std::optional<IdleInterval> idle;
  if (open_.size() == 1) idle.emplace(c_.idle_host);
  if (const auto refusal = c_.gate.admit(open.invocation, verdict)) throw Error("{}", *refusal);
  idle.reset();
  c_.agents.pass_on_rights();  // the answer may have added a rule
  before_task_change(c_.hooks, open.invocation, c_.todos);
}

void ToolRound::check_arguments(OpenCall& open) const {
  const ToolInvocation& invocation = open.invocation;
  if (c_.has_hidden_a_key && invocation.tool->effect == Effect::write &&
      contains(invocation.arguments.dump(), Keys::marker))
    throw Error(
        "'{}' stands for a secret that you were not shown, and writing it would destroy "
        "that secret. Edit around it.",
        Keys::marker);
  if (!open.call.invalid.empty())
    throw Error("Invalid arguments for {}: {}. Fix them and call it again.", open.call.name,
                open.call.invalid);
}

void ToolRound::finish_open_calls() {
  const auto invocation_of = [this](const std::string& id) -> const ToolInvocation* {
    const auto found =
        std::ranges::find(open_, id, [](const OpenCall& open) { return open.call.id; });
    return found == open_.end() ? nullptr : &found->invocation;
  };
  for (; !open_.empty(); open_.pop_front()) {
    OpenCall& open = open_.front();
    if (!open.result) {
      std::optional<IdleInterval> idle;
      if (open_.size() == 1 && c_.checkpoints.is_recording() &&
          Checkpoints::only_reads_or_sleeps(open.invocation))
        idle.emplace(c_.idle_host);
      open.result = await_result(c_, open.call.id, invocation_of);
    }
    if (open.invocation.tool != nullptr)
      after_tool(c_.hooks, open.invocation, *open.result, open.remarks);
    if (open.result->ok()) add_reminders(open);
    report(open);
  }
}

void ToolRound::add_reminders(OpenCall& open) {
  for (const std::string& path : open.invocation.tool->paths_in(open.invocation.arguments)) {
    const std::string text = c_.context->reminders_for(
        real_path(join_path(open.invocation.root, path)), open.invocation.root);
    if (text.empty()) continue;
    open.remarks += "\n\n" + text;
    c_.told.rules.insert(text);
  }
  c_.show_warnings();
}

void ToolRound::report(OpenCall& open) {
  ToolResult& result = *open.result;
  result.content += open.remarks;
  c_.hide_secrets(result.content);
  Json event = record("tool.result", {{"call", open.call.id},
                                      {"name", open.call.name},
                                      {"status", result.status},
                                      {"ok", result.ok()},
                                      {"size", count_characters(result.content)}});
  event.set("content", result.content).set_if_any("images", result.images);
  listener_(open.call, result, event);
  c_.stages.output.emit(std::move(event));
}

}  // namespace raider
