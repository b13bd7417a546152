#include "run/hooks/lifecycle.h"

#include "project/context/reader.h"
#include "run/hooks/question_hooks.h"

namespace raider {
namespace {

std::string as_preface(const std::vector<std::string>& context, std::string_view label) {
  return context.empty() ? "" : join(context_reminders(context, label), "\n") + '\n';
}

std::string preface_from(Hooks& hooks, const HookEvent& event) {
  const HookReply reply = hooks.fire(event);
  if (reply.stop)
    throw Outcome::failed("hook_stopped",
                          fmt::format("a {} hook stopped the run{}{}", event.name,
                                      reply.stop->empty() ? "" : ": ", *reply.stop));
  if (!reply.objections.empty())
    throw Outcome::failed("hook_blocked",
                          "a hook blocked the prompt: " + join(reply.objections, "\n"));
  return as_preface(reply.context, event.name);
}

HookEvent session_start(const std::string& source, const std::string& model) {
  return {"SessionStart", {source}, Json::object({{"source", source}, {"model", model}})};
}

}  // namespace

void LifecycleHooks::start_over(std::string source) {
  start_source_ = std::move(source);
  preface_.clear();
  was_compacted_ = false;
}

std::string LifecycleHooks::before_prompt(const std::string& prompt, const std::string& model) {
  idle_.reset();
  const std::string source = std::exchange(start_source_, "");
  if (!agent_type_.empty())
    return source == "startup" ? preface_from(hooks_, {"SubagentStart", {agent_type_}}) : "";
  preface_ += as_preface(hooks_.take_async_context(), "Async");
  if (!source.empty()) preface_ += preface_from(hooks_, session_start(source, model));
  preface_ += after_compaction(model);
  hooks_.read_env_files();
  if (hooks_.has("UserPromptSubmit"))
    preface_ += preface_from(hooks_, {"UserPromptSubmit", {}, Json::object({{"prompt", prompt}})});
  return std::exchange(preface_, "");
}

std::optional<std::string> LifecycleHooks::before_stop(const std::string& answer,
                                                       bool has_been_sent_back,
                                                       const std::string& journal_path) {
  HookEvent event{.name = agent_type_.empty() ? "Stop" : "SubagentStop"};
  if (!hooks_.has(event.name)) return std::nullopt;
  event.fields =
      Json::object({{"stop_hook_active", has_been_sent_back}, {"last_assistant_message", answer}});
  if (!agent_type_.empty()) {
    event.subjects = {agent_type_};
    event.fields.set_if_any("agent_transcript_path", journal_path);
  }
  const HookReply reply = hooks_.fire(event);
  if (reply.stop || reply.objections.empty()) return std::nullopt;
  return fmt::format("{}{} hook feedback:\n{}", as_preface(reply.context, event.name), event.name,
                     join(reply.objections, "\n"));
}

void LifecycleHooks::before_compaction(const std::string& trigger, const std::string& focus) {
  hooks_.fire({"PreCompact",
               {trigger},
               Json::object({{"trigger", trigger}, {"custom_instructions", focus}})});
}

std::string LifecycleHooks::after_compaction(const std::string& model) {
  if (!std::exchange(was_compacted_, false)) return "";
  std::string context = preface_from(hooks_, session_start("compact", model));
  hooks_.read_env_files();
  return context;
}

void LifecycleHooks::note_idle() { idle_ = notify_when_idle(hooks_); }

void LifecycleHooks::end_session(std::string_view reason) {
  if (!agent_type_.empty() || !std::exchange(start_source_, "startup").empty()) return;
  hooks_.fire({"SessionEnd", {std::string(reason)}, Json::object({{"reason", reason}})});
}

std::vector<std::string> context_reminders(const std::vector<std::string>& context,
                                           std::string_view label) {
  std::vector<std::string> reminders;
  reminders.reserve(context.size());
  for (const std::string& text : context)
    reminders.push_back(reminder(fmt::format("{} hook additional context: {}", label, text)));
  return reminders;
}

}  // namespace raider
