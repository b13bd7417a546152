#pragma once

#include <string>

#include "config/options/options.h"
#include "core/event_loop.h"

namespace raider {

struct TypedPrompt {
  std::string text;
  bool is_from_words = false;
  /// What came on standard input beside the words. It is no argument of a slash command.
  std::string attached;
};

/// The prompt of a one-shot run: the words, standard input, or the words with it attached.
/// Throws UsageError if there is none, and an Outcome if a signal comes while it waits.
TypedPrompt read_prompt(EventLoop& event_loop, const Options& options);

/// All of it, as text; nothing from a terminal.
std::string read_standard_input(EventLoop& event_loop);

}  // namespace raider
