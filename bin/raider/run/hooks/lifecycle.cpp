#include "run/hooks/lifecycle.h"

namespace raider {
namespace {

std::string as_preface(const std::vector<std::string>& context, std::string_view label) {
  return context.empty() ? "" : join(context_reminders(context, label), "\n") + '\n';
}

std::string preface_from(Conversation& c, const HookEvent& event) {
  const HookReply reply = c.hooks.fire(event);
  if (reply.stop)
    throw Outcome::failed("hook_stopped",
                          fmt::format("a {} hook stopped the run{}{}", event.name,
                                      reply.stop->empty() ? "" : ": ", *reply.stop));
  if (!reply.objections.empty())
    throw Outcome::failed("hook_blocked",
                          "a hook blocked the prompt: " + join(reply.objections, "\n"));
  return as_preface(reply.context, event.name);
}

}  // namespace

std::string before_prompt(Conversation& c, const std::string& prompt) {
  const std::string source = std::exchange(c.opening, "");
  if (c.agent_spec)
    return source == "startup" ? preface_from(c, {"SubagentStart", {c.agent_spec->type}}) : "";
  std::string& preface = c.inbox.preface;
  preface += as_preface(c.hooks.take_async_context(), "Async");
  if (!source.empty())
    preface +=
        preface_from(c, {"SessionStart",
                         {source},
                         Json::object({{"source", source}, {"model", c.settings.engine.model}})});
  if (c.hooks.has("UserPromptSubmit"))
    preface += preface_from(c, {"UserPromptSubmit", {}, Json::object({{"prompt", prompt}})});
  return std::exchange(preface, "");
}

std::optional<std::string> before_stop(Conversation& c, const std::string& answer,
                                       bool has_been_sent_back) {
  HookEvent event{.name = c.agent_spec ? "SubagentStop" : "Stop"};
  if (!c.hooks.has(event.name)) return std::nullopt;
  event.fields =
      Json::object({{"stop_hook_active", has_been_sent_back}, {"last_assistant_message", answer}});
  if (c.agent_spec) {
    event.subjects = {c.agent_spec->type};
    event.fields.set_if_any("agent_transcript_path", c.stages.output.session_path());
  }
  const HookReply reply = c.hooks.fire(event);
  if (reply.stop || reply.objections.empty()) return std::nullopt;
  return fmt::format("{}{} hook feedback:\n{}", as_preface(reply.context, event.name), event.name,
                     join(reply.objections, "\n"));
}

void before_compaction(Conversation& c, const std::string& trigger, const std::string& focus) {
  c.hooks.fire({"PreCompact",
                {trigger},
                Json::object({{"trigger", trigger}, {"custom_instructions", focus}})});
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
