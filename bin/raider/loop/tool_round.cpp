#include "loop/tool_round.h"

#include "tools/arguments.h"

namespace raider {
namespace {

constexpr std::size_t max_concurrent_calls = 32;

}  // namespace

void ToolRound::run(const std::vector<ToolCall>& calls) {
  for (const ToolCall& call : calls) {
    if (!is_concurrent(call) || open_.size() == max_concurrent_calls) finish_open_calls();
    begin(call);
    if (!is_concurrent(call)) finish_open_calls();
  }
  finish_open_calls();
}

void ToolRound::abandon() {
  Supervisor& supervisor = stages_.supervisor;
  supervisor.cancel();
  for (const auto& [call, refusal] : std::exchange(open_, {}))
    report(call, supervisor.has_result(call.id)
                     ? supervisor.take_result(call.id)
                     : refusal.value_or(ToolResult{"cancelled", "The call was cancelled."}));
}

bool ToolRound::is_concurrent(const ToolCall& call) const {
  const Tool* tool = tools_.find(call.name);
  return tool != nullptr && tool->is_concurrent;
}

void ToolRound::begin(const ToolCall& call) {
  stages_.control.check();
  ++call_count_;
  stages_.output.emit(record("tool.call", {{"call", call.id},
                                           {"name", call.name},
                                           {"arguments", call.arguments},
                                           {"status", "dispatched"}}));
  OpenCall& open = open_.emplace_back(call);
  try {
    Launch launch = prepare(call);
    if (const auto refusal = gate_.admit(launch)) throw Error("{}", *refusal);
    // No change on disk may lack its record.
    if (launch.tool->effect != Effect::read) stages_.output.await_calls_recorded();
    stages_.control.check();
    stages_.supervisor.start(launch);
  } catch (const Error& error) {
    open.refusal = ToolResult::failed(error.what());
  }
}

Launch ToolRound::prepare(const ToolCall& call) {
  const Tool* tool = tools_.find(call.name);
  if (tool == nullptr)
    throw Error("There is no tool '{}'. The tools are: {}", call.name, join(tools_.names(), ", "));
  if (has_hidden_a_key_ && tool->effect == Effect::write &&
      contains(call.arguments.dump(), Keys::marker))
    throw Error(
        "'{}' stands for a secret that you were not shown, and writing it would destroy "
        "that secret. Edit around it.",
        Keys::marker);
  try {
    if (!call.invalid.empty()) throw Error("{}", call.invalid);
    return {.call = call.id,
            .tool = tool,
            .arguments = fit_arguments(call.arguments, tool->parameters)};
  } catch (const Error& error) {
    throw Error("Invalid arguments for {}: {}. Fix them and call it again.", call.name,
                error.what());
  }
}

void ToolRound::finish_open_calls() {
  Supervisor& supervisor = stages_.supervisor;
  for (; !open_.empty(); open_.pop_front()) {
    const OpenCall& open = open_.front();
    stages_.control.wait([&] { return open.refusal || supervisor.has_result(open.call.id); });
    report(open.call, open.refusal ? *open.refusal : supervisor.take_result(open.call.id));
  }
}

void ToolRound::report(const ToolCall& call, ToolResult result) {
  if (keys_.redact(result.content)) has_hidden_a_key_ = true;
  Json event = record("tool.result", {{"call", call.id},
                                      {"name", call.name},
                                      {"status", result.status},
                                      {"ok", result.ok()},
                                      {"size", count_characters(result.content)}});
  event.set("content", std::move(result.content)).set_if_any("images", result.images);
  stages_.engine.add(event);
  stages_.output.emit(std::move(event));
}

}  // namespace raider
