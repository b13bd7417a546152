#pragma once

#include <string>

#include "common/json/json.h"
#include "common/render/markdown.h"

namespace raider {

/// All that the model says, once, as it arrives. It is rendered as Markdown where the terminal can
/// redraw; elsewhere it only loses its control codes, and may stop in the middle of a line.
class ModelText {
 public:
  /// Takes every event; gives what can be printed for good.
  std::string follow(const Json& event, const Terminal& terminal);
  /// Rows to show until `follow` gives them.
  [[nodiscard]] std::string unfinished(const Terminal& terminal) const {
    return markdown_.unfinished(terminal);
  }
  /// Gives the rest, and ends its line.
  std::string finish(const Terminal& terminal);

 private:
  std::string add(const std::string& text, const Terminal& terminal);

  Markdown markdown_;
  bool is_in_line_ = false;
  bool has_deltas_ = false;
  std::string shown_;
};

}  // namespace raider
