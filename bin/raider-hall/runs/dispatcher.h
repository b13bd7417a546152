#pragma once

#include <list>

#include "runs/run.h"

namespace raider {

/// Accepts missions and starts each once its slot, its binding and a place are free. Missions of
/// one singleton slot, or of one binding, keep their order.
class Dispatcher {
 public:
  explicit Dispatcher(const Workshop& shop) : shop_(shop) {}

  /// Takes over what an earlier Hall left. Nothing starts before `advance`.
  void recover(std::vector<Ledger::Leftover> leftovers);
  void advance();

  /// Gives the reply to `spawn`, which has `error` and `reason` if it is refused.
  Json submit(Mission mission);
  /// Ends a waiting mission with this status; false if none has that id.
  bool withdraw(const std::string& id, const std::string& status);
  /// Gives the session that the binding had.
  std::string reset(const std::string& binding);
  /// Resets a binding as `reset` does, but its waiting missions still get the old session.
  void reset_in_turn(const std::string& binding);
  /// Ends the runs. The waiting missions stay for the next Hall.
  void stop();

  /// Null if it does not run.
  Run* find(const std::string& id);
  [[nodiscard]] bool is_waiting(const std::string& id) const;
  [[nodiscard]] bool has_work_of(const std::string& binding) const;
  [[nodiscard]] const std::list<Run>& runs() const { return runs_; }
  [[nodiscard]] const std::list<Mission>& waiting() const { return waiting_; }
  /// The ids of those that were running when the last Hall died.
  [[nodiscard]] const std::vector<std::string>& interrupted() const { return interrupted_; }

  /// This is called when a mission from a chat ends without completing.
  std::function<void(const Chat&, const std::string& status)> on_chat_failure;

 private:
  [[nodiscard]] Json refusal_of(const Mission& mission) const;
  [[nodiscard]] bool would_wait(const Mission& mission) const;
  /// Marks the binding's last mission that waits before `place`; false if there is none.
  bool end_session_before(std::list<Mission>::iterator place, const std::string& binding);
  void start(const Mission& mission);
  void conclude(const Mission& mission, Json fields, const RunResult& result);

  const Workshop& shop_;
  std::list<Run> runs_;
  std::list<Mission> waiting_;
  std::vector<std::string> interrupted_;
  bool is_stopping_ = false;
  Poller::Watch soon_;
};

}  // namespace raider
