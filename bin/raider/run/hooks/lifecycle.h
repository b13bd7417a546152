#pragma once

#include <optional>
#include <string>

#include "run/conversation.h"

namespace raider {

/// SessionStart if it is due, then UserPromptSubmit; in a subagent SubagentStart. Gives their
/// context for the front of the prompt, or throws the Outcome of a run that they end.
std::string before_prompt(Conversation& conversation, const std::string& prompt);

/// Stop, or SubagentStop. Gives the feedback with which the run must go on.
std::optional<std::string> before_stop(Conversation& conversation, const std::string& answer,
                                       bool has_been_sent_back);

/// PreCompact; `trigger` is "auto" or "manual".
void before_compaction(Conversation& conversation, const std::string& trigger,
                       const std::string& focus);

/// A reminder for each context text of a reply; `label` is such as "PreToolUse:Bash".
std::vector<std::string> context_reminders(const std::vector<std::string>& context,
                                           std::string_view label);

}  // namespace raider
