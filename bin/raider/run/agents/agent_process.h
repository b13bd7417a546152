#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "common/json/coprocess.h"
#include "run/agents/agent_spec.h"

namespace raider {

/// One run of a subagent, which is a child `raider --rpc --subagent`.
///
/// Commands go to its stdin and events come from its stdout, as for any front end. It also inherits
/// three descriptors: 4 is a file with its AgentSpec, 5 is a socket called the uplink, and 6 is the
/// file of the Slots.
///
/// The agent starts no supervisor. It writes the records of raider-supervise(1) to the uplink, and
/// we pass them to ours, so it shares our shells, MCP servers and machine. On the way up, each id
/// gets the prefix "AGENT_ID."; by that prefix the replies find their way down, through any depth.
/// The uplink also carries `model.usage` and `change.due` up, and a `rights` record down whenever
/// the caller's rules, hooks or environment change.
class AgentProcess {
 public:
  struct Handlers {
    std::function<void(const Json&)> on_event;
    /// Gets its `run.finished`, or a failed one if it gave none.
    std::function<void(const Json&)> on_end;
    /// Gets a `model.usage` or a `change.due`.
    std::function<void(const Json&)> on_report;
    /// A call is answered as cancelled while this gives false.
    std::function<bool()> may_call;
    std::function<void(const Json&)> to_supervisor;
  };

  AgentProcess(Poller& poller, Command command, const AgentSpec& agent_spec, int slots,
               Handlers handlers);

  void send(const Json& command) { process_->send(command); }
  /// Sends the rights, unless the agent has these already.
  void hand_down(const Json& rights);
  /// This turns false once the agent would no longer hear a message.
  [[nodiscard]] bool is_listening() const { return finished_.is_null() && !has_ended(); }
  [[nodiscard]] bool has_ended() const { return process_->exited(); }
  /// Takes a record of the supervisor if it is for this agent.
  bool claim(Json record);
  void signal(int number) const { process_->signal(number); }

 private:
  void on_event(const Json& event);
  void on_uplink(Json record);
  void on_exit(ExitStatus status);

  std::string prefix_;
  Json rights_;
  Handlers handlers_;
  std::optional<Coprocess> process_;
  std::optional<RecordReader> from_uplink_;
  std::optional<LineWriter> to_uplink_;
  std::set<std::string> open_calls_;
  Json finished_;
};

}  // namespace raider
