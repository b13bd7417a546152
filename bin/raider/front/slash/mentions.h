#pragma once

#include <string>

#include "run/run.h"

namespace raider {

/// Makes a prompt attach the files and folders that it names as `@PATH`, and the images whose
/// paths it holds. Each is read as the model would read it: by the tool, past the hooks and the
/// policy. One that cannot be attached is a notice, and the run goes on.
Prompt with_mentioned_files(Conversation& conversation, Prompt prompt);

}  // namespace raider
