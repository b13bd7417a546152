#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model.h"

namespace raider {

/// The calls that a model wrote into its text, because its server does not parse its markup.
struct TextCalls {
  /// The text before the first call. What follows one is the model's guess at a result.
  std::string prose;
  /// A call that cannot be read has no name, and its whole text as the arguments.
  std::vector<RequestedCall> calls;
  /// The last call has no end.
  bool is_cut = false;

  [[nodiscard]] bool are_well_formed() const;
};

/// Reads the markup of Hermes, Qwen, GLM and Mistral, outside of Markdown's code, and a text that
/// is nothing but the JSON of a call to one of `tools`. Their schemas say which values are strings.
TextCalls find_text_calls(std::string_view text, const std::vector<Tool>& tools);

}  // namespace raider
