#pragma once

#include "config/settings.h"

namespace raider {

/// The fields of `run.started` that let a later resume go on as this run does, beside the engine,
/// the model and the mode. They hold no credentials.
Json facts_for_resume(const Options& options, const Settings& settings);

/// Whether a resume or a fork has the tool calls, by --history or else the `history` setting.
bool wants_full_history(const Options& options, const Settings& settings);

/// For --session and --continue: adds to `options` the flags that keep the session on its engine,
/// model and server and in no laxer mode, wherever no flag or variable says otherwise, and loads
/// `settings` again with them. Throws a UsageError if the conversation would go to another server.
void follow_resumed_session(Options& options, Settings& settings);

}  // namespace raider
