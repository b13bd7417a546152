#pragma once

#include "common/raider/keys.h"
#include "config/options/options.h"

namespace raider {

/// `raider NAME ...` becomes `raider-NAME ...`.
[[noreturn]] void hand_over_to_own_program(const Arguments& arguments);

/// `raider session list|show|fork|rm` becomes raider-journal.
[[noreturn]] void hand_over_to_journal(const Options& options);

/// `raider undo` and `raider replay` become raider-checkpoint.
[[noreturn]] void hand_over_to_checkpoint(const Options& options, const Keys& keys);

/// Becomes a program that starts `raider --rpc` with our options: `argv`, "--", then those.
[[noreturn]] void hand_over_to_front_end(Arguments argv, const Options& options, Keys keys);

[[noreturn]] void hand_over_to_repl(const Options& options, Keys keys);

}  // namespace raider
