#pragma once

#include <optional>
#include <string>

#include "run/hooks/hooks.h"

namespace raider {

/// Fires the hooks around a session and its runs. A subagent has its own events in their place.
class LifecycleHooks {
 public:
  /// `agent_type` is empty except in a subagent.
  LifecycleHooks(Hooks& hooks, std::string agent_type)
      : hooks_(hooks), agent_type_(std::move(agent_type)) {}

  /// Makes the next prompt start a session with this `source`, such as "resume".
  void start_over(std::string source);
  /// Fires SessionStart if it is due, then UserPromptSubmit; in a subagent SubagentStart. Gives
  /// their context for the front of the prompt, or throws the Outcome of a run that they end.
  std::string before_prompt(const std::string& prompt, const std::string& model);
  /// Fires Stop or SubagentStop, and gives the feedback with which the run must go on.
  std::optional<std::string> before_stop(const std::string& answer, bool has_been_sent_back,
                                         const std::string& journal_path);
  /// Fires PreCompact. The `trigger` is "auto" or "manual".
  void before_compaction(const std::string& trigger, const std::string& focus);
  /// Makes SessionStart due for `compact`. `after_compaction` fires it and gives its context for
  /// the model; otherwise the next prompt does.
  void note_compaction() { was_compacted_ = agent_type_.empty(); }
  std::string after_compaction(const std::string& model);
  /// Starts the time after which a Notification says that raider waits. The next prompt ends it.
  void note_idle();
  /// Fires SessionEnd, if a session has started.
  void end_session(std::string_view reason);

 private:
  Hooks& hooks_;
  std::string agent_type_;
  /// This is the `source` of the SessionStart that the next prompt owes, or empty.
  std::string start_source_ = "startup";
  /// Context waits here for the next prompt that gets through.
  std::string preface_;
  bool was_compacted_ = false;
  Poller::Watch idle_;
};

/// A reminder for each context text of a reply; `label` is such as "PreToolUse:Bash".
std::vector<std::string> context_reminders(const std::vector<std::string>& context,
                                           std::string_view label);

}  // namespace raider
