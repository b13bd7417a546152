#pragma once

#include <string>
#include <variant>

#include "run/run.h"

namespace raider {

/// What a line comes to: a run, or a text for the person.
using SlashResult = std::variant<Prompt, std::string>;

/// `/name rest` is a command unless its first word has a second slash; the rest are prompts.
/// Throws UsageError for a command that is unknown or, without `in_repl`, needs the REPL.
SlashResult interpret(Conversation& conversation, const std::string& line, bool in_repl);

/// [{name, description, hint?}] of all that can follow a slash.
Json list_commands(const Conversation& conversation);

}  // namespace raider
