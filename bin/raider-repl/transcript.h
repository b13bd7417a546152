#pragma once

#include <cstdint>

#include "common/render/model_text.h"
#include "common/render/trace.h"
#include "screen.h"
#include "work_details.h"

namespace raider {

/// Shows the events of the runs.
class Transcript {
 public:
  /// Where there are no keys but Enter there is no standing line either, so the figures under a
  /// turn say more.
  Transcript(Screen& screen, bool with_trace, bool has_keys)
      : screen_(screen),
        with_trace_(with_trace),
        has_keys_(has_keys),
        folds_(has_keys ? "Ctrl-O shows all" : "/expand shows all") {}

  void follow(const Json& event);
  /// The message that started a run which nobody typed.
  void show_cause(const std::string& message);
  /// The `text` of a reply.
  void show_report(const Json& reply);
  /// The last messages of a conversation that is taken up again, with `prompt` before the person's.
  void show_recent(const Json& messages, const std::string& prompt);
  /// Prints the whole of what was folded last; each further call goes one fold back.
  void expand();
  [[nodiscard]] const std::string& last_answer() const { return last_answer_; }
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
  bool has_keys_;
  Folds folds_;
  WorkDetails details_{folds_};
  std::string last_answer_;
  ModelText text_;
  Trace trace_;
  Usage usage_;
};

}  // namespace raider
