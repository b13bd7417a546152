#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "common/json/coprocess.h"
#include "run/agents/agent_spec.h"

namespace raider {

class Conversation;

/// One run of a subagent: a child `raider --rpc`. Its tool calls come up a socket and run under
/// our supervisor, so it shares our shells, MCP servers and machine.
class AgentProcess {
 public:
  struct Handlers {
    std::function<void(const Json&)> on_event;
    /// Gets its `run.finished`, or a failed one if it gave none.
    std::function<void(const Json&)> on_end;
  };

  /// Continues `session` unless that is empty.
  AgentProcess(Conversation& caller, const AgentSpec& agent_spec, const std::string& session,
               int slots, Handlers handlers);

  void send(const Json& command) { process_->send(command); }
  /// Unless it has these already.
  void hand_down(const Json& rights);
  /// False once it would no longer hear a message.
  [[nodiscard]] bool is_listening() const { return finished_.is_null() && !has_ended(); }
  [[nodiscard]] bool has_ended() const { return process_->exited(); }
  /// Takes a record of the supervisor if it is for this agent.
  bool claim(Json record);
  void signal(int number) const { process_->signal(number); }

 private:
  void on_event(const Json& event);
  void on_uplink(Json record);
  void on_exit(ExitStatus status);

  Conversation& caller_;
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
