#pragma once

#include <memory>

#include "common/encoding/format.h"
#include "common/json/json.h"
#include "console.h"

namespace raider {

/// One form of output.
class Output {
 public:
  virtual ~Output() = default;

  virtual void take(Json event) = 0;
  /// At the end of input. `is_whole` is false if that came in the middle of a run.
  virtual Exit finish(bool /*is_whole*/) { return Exit::ok; }
};

std::unique_ptr<Output> machine_output(Console& console, Format format, bool with_deltas);
std::unique_ptr<Output> text_output(Console& console, bool answer_only);

}  // namespace raider
