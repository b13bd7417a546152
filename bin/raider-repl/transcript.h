#pragma once

#include <cstdint>

#include "common/render/model_text.h"
#include "common/render/trace.h"
#include "screen.h"

namespace raider {

/// Shows the events of the runs.
class Transcript {
 public:
  Transcript(Screen& screen, bool with_trace) : screen_(screen), with_trace_(with_trace) {}

  void follow(const Json& event);
  /// The message that started a run which nobody typed.
  void show_cause(const std::string& message);
  /// The text that is arriving and the spinner; no rows between runs.
  [[nodiscard]] Frame activity() const;

 private:
  /// The driver counts from its start.
  struct Usage {
    std::int64_t input_tokens = 0;
    std::int64_t output_tokens = 0;
    double cost = 0;
  };

  void end_run(const Json& finished);
  std::string figures_of(const Json& finished);

  Screen& screen_;
  bool with_trace_;
  ModelText text_;
  Trace trace_;
  Usage usage_;
};

}  // namespace raider
