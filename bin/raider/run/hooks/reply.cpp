#include "run/hooks/reply.h"

namespace raider {
namespace {

constexpr std::size_t max_characters = 30000;
constexpr int blocking_status = 2;

std::string bounded(std::string_view text) { return cut_middle(trim(text), max_characters); }

bool can_block(const Hook& hook) {
  return !hook.is_async &&
         !is_among(hook.event, {"SessionStart", "SessionEnd", "SubagentStart", "PreCompact"});
}

/// Here a hook that always fails would keep the run from ever ending.
bool guards_an_end(const Hook& hook) {
  return is_among(hook.event, {"Stop", "SubagentStop", "TaskCompleted"});
}

/// python and sh exit with 2 when their script is missing, which is no objection.
bool lacks_its_script(const Hook& hook, const HookExit& exit) {
  const bool would_lock_out =
      guards_an_end(hook) || (hook.plugin && hook.event == "UserPromptSubmit");
  return would_lock_out && trim(exit.out).empty() && contains(exit.err, "No such file");
}

void read_verdict(HookReply& reply, const Json& json) {
  const Json specific = json["hookSpecificOutput"];
  const Json word =
      specific.has("permissionDecision") ? specific["permissionDecision"] : json["decision"];
  if (word == "allow" || word == "approve") reply.verdict.kind = HookVerdict::allow;
  if (word == "ask") reply.verdict.kind = HookVerdict::ask;
  const Json reason = specific.has("permissionDecisionReason")
                          ? specific["permissionDecisionReason"]
                          : json["reason"];
  reply.verdict.reason = bounded(reason.text());
  if (word == "deny") reply.objections.push_back(reply.verdict.reason);
  reply.updated_input = specific["updatedInput"];
}

void read_answer(HookReply& reply, const Json& decision) {
  if (decision["behavior"] == "allow") reply.verdict.kind = HookVerdict::allow;
  if (decision["behavior"] == "deny")
    reply.objections.push_back(bounded(decision["message"].text()));
  if (decision["behavior"] == "deny" && decision["interrupt"].flag())
    reply.stop = reply.objections.back();
  reply.updated_input = decision["updatedInput"];
}

void read_json(HookReply& reply, const Hook& hook, const Json& json) {
  const Json specific = json["hookSpecificOutput"];
  if (!specific.is_null() && specific["hookEventName"].text() != hook.event)
    throw Error("its hookEventName must be '{}'", hook.event);
  if (!json["continue"].flag(true)) reply.stop = bounded(json["stopReason"].text());
  if (json.has("systemMessage")) reply.messages.push_back(bounded(json["systemMessage"].text()));
  if (specific.has("additionalContext"))
    reply.context.push_back(bounded(specific["additionalContext"].text()));
  if (json["decision"] == "block" && can_block(hook))
    reply.objections.push_back(bounded(json["reason"].text()));
  if (hook.event == "PreToolUse") read_verdict(reply, json);
  if (hook.event == "PermissionRequest") read_answer(reply, specific["decision"]);
}

void read_exit(HookReply& reply, const Hook& hook, const HookExit& exit) {
  if (!exit.code) throw Error("{}", exit.problem);
  const std::string_view out = trim(exit.out);
  const bool is_json = out.starts_with('{') && out.ends_with('}');
  if (exit.code == blocking_status && can_block(hook) && !lacks_its_script(hook, exit)) {
    const Json json = is_json ? Json::try_parse(out).value_or(Json()) : Json();
    reply.objections.push_back(bounded(json.has("reason") ? json["reason"].text() : exit.err));
  } else if (is_json && exit.code != blocking_status) {
    read_json(reply, hook, Json::parse(out));
  } else if (exit.code != 0) {
    const std::string_view err = trim(exit.err);
    throw Error("exit status {}{}{}", *exit.code, err.empty() ? "" : ": ",
                one_line(err.substr(0, err.find('\n')), 300));
  } else if (!out.empty() && is_among(hook.event, {"SessionStart", "UserPromptSubmit"})) {
    reply.context.push_back(bounded(out));
  }
}

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

HookReply HookReply::of(const Hook& hook, const HookExit& exit) {
  HookReply reply;
  try {
    read_exit(reply, hook, exit);
  } catch (const Error& error) {
    reply = {.error = error.what()};
  }
  const bool has_failed = !reply.error.empty() || exit.code != 0;
  const bool fails_closed = hook.blocks_on_failure || exit.is_lost;
  if (has_failed && fails_closed && reply.objections.empty() && can_block(hook) &&
      !guards_an_end(hook))
    reply.objections.push_back(reply.error);
  for (std::string& objection : reply.objections)
    if (objection.empty()) objection = "blocked, with no reason given";
  return reply;
}

void HookReply::merge(const HookReply& later) {
  append(objections, later.objections);
  append(context, later.context);
  if (!stop) stop = later.stop;
  if (later.verdict.kind > verdict.kind) verdict = later.verdict;
  if (!later.updated_input.is_null()) updated_input = later.updated_input;
}

}  // namespace raider
