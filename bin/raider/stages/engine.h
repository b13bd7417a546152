#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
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
  /// The token limit ended it.
  bool is_cut = false;
  bool has_usage = false;
};

struct TurnRequest {
  std::size_t first_call = 1;
  bool wants_deltas = false;
  /// If set, it runs before the engine compacts the history.
  std::function<void()> before_compaction;
  /// If set, it runs after that, and may add messages for the request that follows.
  std::function<void()> after_compaction;
};

/// Our end of raider-engine, which keeps the history: we send only what is new.
class Engine {
 public:
  Engine(EventLoop& event_loop, const Settings& settings, const std::string& fallback);

  /// Gets the engine's records that belong in the event stream.
  std::function<void(const Json&)> on_event;

  /// These go out with the next request.
  void add(const Json& record) { add_lines(record.dump() + '\n'); }
  void add_lines(std::string_view lines) { unsent_ += lines; }

  /// Takes over the options and the key of settings that were loaded again.
  void follow(const Settings& settings);

  /// These throw a failed Outcome if the turn fails.
  Turn complete(const TurnRequest& request);
  void compact(const std::string& focus);
  /// Sends `stats`, `models` or `ask` and gives the reply. Throws an Error if that has one.
  Json query(const Json& question);
  /// Whether its `stats` deny this of the model. What keeps it from telling fails the next turn.
  bool is_known_to_lack(std::string_view fact);
  /// Abandons what is in flight, if anything is.
  void cancel();

  /// {used, window} in tokens, as of the last turn.
  [[nodiscard]] const Json& context() const { return context_; }

  void dismiss();
  [[nodiscard]] bool exited() const { return stage_->exited(); }

 private:
  [[nodiscard]] Json configuration(const Settings& settings) const;
  Json exchange(const Json& request, const TurnRequest& turn = {});
  void on_record(const Json& record);

  EventLoop& event_loop_;
  std::string fallback_engine_;
  /// This is the API key that the engine was last given.
  std::string key_;
  std::optional<Stage> stage_;
  std::string unsent_;
  bool is_busy_ = false;
  /// The type of the record with which the engine waits for `proceed`, while it does.
  std::string pause_;
  Turn turn_;
  Json reply_;
  Json context_;
};

}  // namespace raider
