#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/engine_choice.h"
#include "stages/stage.h"

namespace raider {

struct ToolCall {
  std::string id;
  std::string name;
  Json arguments;
  /// Why the model's arguments could not be read; such a call never runs.
  std::string invalid;
};

/// One reply of the model: calls, an answer, or neither if it has to be asked again.
struct Turn {
  std::vector<ToolCall> calls;
  std::optional<std::string> answer;
};

/// Our end of raider-engine, which keeps the history: we send only what is new.
class Engine {
 public:
  Engine(Control& control, const EngineChoice& choice, const Keys& keys);

  /// Gets the engine's records that belong in the event stream.
  std::function<void(const Json&)> on_event;

  /// Goes out with the next request.
  void add(const Json& record);
  /// Throws a failed Outcome if the turn fails.
  Turn complete(std::size_t first_call, bool wants_deltas);
  /// Abandons the turn in flight, if there is one.
  void cancel();

  void dismiss();
  [[nodiscard]] bool exited() const { return stage_->exited(); }

 private:
  void on_record(const Json& record);

  Control& control_;
  std::optional<Stage> stage_;
  std::string unsent_;
  bool is_busy_ = false;
  Turn turn_;
  std::optional<Outcome> failure_;
};

}  // namespace raider
