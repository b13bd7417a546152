#include "run/agents/agent.h"

#include "common/os/error.h"
#include "common/raider/notification.h"

namespace raider {
namespace {

constexpr std::size_t max_result_characters = 60000;

std::string usage_of(const Agent& agent) {
  return fmt::format("subagent_tokens: {}\ntool_uses: {}\nduration_ms: {:.0f}", agent.last_tokens,
                     agent.end.tool_calls, agent.end.seconds * 1000);
}

std::string worktree_of(const Agent& agent) {
  const Json& kept = agent.kept_worktree;
  if (kept.is_null()) return "";
  return fmt::format("worktreePath: {}\nworktreeBranch: {}", kept["path"].text(),
                     kept["branch"].text());
}

Json event_of(std::string_view type, const Agent& agent) {
  Json event = record(type, {{"call", agent.call}, {"agent", agent.type}, {"agent_id", agent.id}});
  return event.set_if_any("session", agent.session);
}

}  // namespace

AgentEnd AgentEnd::of(const Json& finished) {
  const Json message = finished[finished.has("response") ? "response" : "error"];
  return {finished["status"].text(), cut_middle(message.text(), max_result_characters),
          finished["metrics"]["tool_calls"].integer(), finished["elapsed"].number()};
}

std::string Agent::status() const {
  if (is_running()) return "running";
  return end.status == "completed" || end.status == "failed" ? end.status : "killed";
}

Json Agent::started_event() const {
  Json event = event_of("agent.started", *this);
  event.set("background", is_background).set("description", description).set_if_any("model", model);
  event.set_if_any("name", name).set_if_any("resumed", is_resumed);
  return event.set_if_any("worktree", kept_worktree["path"])
      .set_if_any("branch", kept_worktree["branch"]);
}

Json Agent::finished_event() const {
  Json event = event_of("agent.finished", *this);
  if (!worktree.empty()) event.set("worktree_kept", !kept_worktree.is_null());
  return event.set("status", end.status);
}

Json Agent::result() const {
  const std::string kept = kept_worktree.is_null() ? "" : '\n' + worktree_of(*this);
  if (status() == "killed")
    return Json::object({{"error", fmt::format("{} was stopped{}", id, kept)}});
  if (status() == "failed")
    return Json::object({{"error", fmt::format("{} failed: {}{}", id, end.message, kept)}});
  const std::string hint =
      can_resume ? fmt::format("agentId: {} (continue it with send_message)\n", id) : "";
  return Json::object({{"content", fmt::format("{}\n\n{}<usage>{}</usage>{}", end.message, hint,
                                               usage_of(*this), kept)}});
}

Json Agent::progress() const {
  std::string text = fmt::format("<status>{}</status>", status());
  if (!is_running() && !end.message.empty())
    text += fmt::format("\n\n<output>\n{}\n</output>", end.message);
  return Json::object({{"content", text}, {"waiting", is_running()}});
}

std::string Agent::notification() const {
  const bool has_completed = status() == "completed";
  return task_notification(
      {{"task-id", id},
       {"tool-use-id", call},
       {"status", status()},
       {"summary", fmt::format("Agent \"{}\" {}{}", description, status(),
                               status() == "failed" ? ": " + end.message : "")},
       {"result", has_completed ? end.message : ""},
       {"usage", usage_of(*this)},
       {"worktree", worktree_of(*this)}});
}

}  // namespace raider
