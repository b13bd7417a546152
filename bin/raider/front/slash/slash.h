#pragma once

#include <string>
#include <variant>

#include "run/run.h"

namespace raider {

/// A text for the person, with further members for the reply to a front end, such as a `menu`.
struct SlashReply {
  std::string text;
  Json members;
};

/// What a line comes to: a run, or a text for the person.
using SlashResult = std::variant<Prompt, std::string, SlashReply>;

/// The reply of a result that is no Prompt.
SlashReply reply_in(SlashResult result);

/// `/name rest` is a command unless its first word has a second slash; the rest are prompts.
/// Throws UsageError for a command that is unknown or, without `in_repl`, needs the REPL.
SlashResult interpret(Conversation& conversation, const std::string& line, bool in_repl);

/// [{name, description, hint?}] of all that can follow a slash.
Json list_commands(const Conversation& conversation);

}  // namespace raider
