#pragma once

#include <optional>

#include "common/encoding/format.h"

namespace raider {

struct EncodeSettings {
  /// Without a format, and without `copies_events`, the output is text.
  std::optional<Format> format;
  bool copies_events = false;
  bool with_trace = false;
  bool with_deltas = false;
  /// Whoever sends the events reads the answers from the terminal.
  bool with_questions = false;
  bool answer_only = false;
  bool is_quiet = false;
  bool without_color = false;
};

/// Reads events from stdin to its end.
Exit encode_input(const EncodeSettings& settings);

}  // namespace raider
