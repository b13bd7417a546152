#include "run/agents/agent.h"

#include "common/os/error.h"
#include "common/raider/notification.h"

namespace raider {
namespace {

constexpr std::size_t max_result_characters = 60000;

std::string final_message(const Agent& agent) {
  const Json& end = agent.finished;
  return cut_middle(end[end.has("response") ? "response" : "error"].text(), max_result_characters);
}

std::string usage_of(const Agent& agent) {
  return fmt::format("subagent_tokens: {}\ntool_uses: {}\nduration_ms: {:.0f}", agent.last_tokens,
                     agent.finished["metrics"]["tool_calls"].integer(),
                     agent.finished["elapsed"].number() * 1000);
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

std::string Agent::status() const {
  if (is_running()) return "running";
  return finished["status"] == "completed" || finished["status"] == "failed"
             ? finished["status"].text()
             : "killed";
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
  return event.set("status", finished["status"]);
}

Json Agent::result() const {
  const std::string kept = kept_worktree.is_null() ? "" : '\n' + worktree_of(*this);
  if (status() == "killed")
    return Json::object({{"error", fmt::format("{} was stopped{}", id, kept)}});
  if (status() == "failed")
    return Json::object(
        {{"error", fmt::format("{} failed: {}{}", id, final_message(*this), kept)}});
  const std::string hint =
      can_resume ? fmt::format("agentId: {} (continue it with send_message)\n", id) : "";
  return Json::object({{"content", fmt::format("{}\n\n{}<usage>{}</usage>{}", final_message(*this),
                                               hint, usage_of(*this), kept)}});
}

Json Agent::progress() const {
  std::string text = fmt::format("<status>{}</status>", status());
  if (!is_running() && !final_message(*this).empty())
    text += fmt::format("\n\n<output>\n{}\n</output>", final_message(*this));
  return Json::object({{"content", text}, {"waiting", is_running()}});
}

std::string Agent::notification() const {
  const bool has_completed = status() == "completed";
  return task_notification(
      {{"task-id", id},
       {"tool-use-id", call},
       {"status", status()},
       {"summary", fmt::format("Agent \"{}\" {}{}", description, status(),
                               status() == "failed" ? ": " + final_message(*this) : "")},
       {"result", has_completed ? final_message(*this) : ""},
       {"usage", usage_of(*this)},
       {"worktree", worktree_of(*this)}});
}

}  // namespace raider
