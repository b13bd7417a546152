#pragma once

#include <functional>
#include <string>

#include "common/json/json.h"

namespace raider {

/// Makes every kind of input look like the canonical stream: a journal gets back what it leaves
/// out, and a turn of a bare engine ends like a run.
class Runs {
 public:
  explicit Runs(std::function<void(Json)> pass_on) : pass_on_(std::move(pass_on)) {}

  void take(Json event);
  /// At the end of input. False if a run is left without an end.
  bool finish();

  /// The input is a file that a crash may have damaged.
  [[nodiscard]] bool is_journal() const { return !session_.is_null(); }

 private:
  void start_run(Json started);
  void end_run(Json finished);
  void end_turn(const Json& turn);
  void end_abandoned_run();

  std::function<void(Json)> pass_on_;
  /// `id` and `path`, from a journal's first line.
  Json session_;
  Json answer_;
  bool has_runs_ = false;
  bool is_running_ = false;
  double started_ = 0;
  double latest_ = 0;
};

}  // namespace raider
