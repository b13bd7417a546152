#pragma once

#include <functional>
#include <string>

#include "run/conversation.h"

namespace raider {

struct ExpandedPrompt {
  std::string text;
  Json images;
};

struct Prompt {
  /// Empty for a run that only delivers notifications.
  std::string text;
  Json images;
  /// If set, it makes the text within the run, as for a skill. It may throw an Error.
  std::function<ExpandedPrompt()> render;
  /// If set, it runs before the run is announced; its Error fails the run (`run_setup`).
  std::function<void()> prepare;
  /// If set, this model answers for this run only.
  std::string model;
};

/// Whether the conversation ends with the run, so that its tidying up is a part of it.
enum class Ending {
  conversation_goes_on,
  conversation_ends,
  work_ends,  ///< the same, but the SessionEnd hooks are left to the caller
};

/// The one loop. Emits all from `run.started` to `run.finished`, however the run ends.
Outcome run_prompt(Conversation& conversation, const Prompt& prompt, Ending ending);

/// A run that is just one tool call, without the model.
ToolResult run_call(Conversation& conversation, const ToolCall& call);

}  // namespace raider
