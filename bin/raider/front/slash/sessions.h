#pragma once

#include <string>

#include "front/slash/slash.h"

namespace raider {

/// /rewind [RUN [conversation|files|both]]: a menu for each word that is missing, then the deed.
SlashResult rewind_command(Conversation& conversation, const std::string& rest);

/// /resume [ID]: a menu of the project's sessions, or the word to go on with --session ID.
SlashResult resume_command(Conversation& conversation, const std::string& rest);

/// /export [PATH]: writes the session as Markdown, never over another file.
SlashResult export_command(Conversation& conversation, const std::string& rest);

/// The last prompts and answers of a resumed session, [{role, content}], to show where it stood.
Json recent_messages(Conversation& conversation);

}  // namespace raider
