#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/tool_invocation.h"
#include "run/agents/agent.h"
#include "run/agents/agent_caller.h"
#include "run/agents/slots.h"

namespace raider {

/// The subagents of a conversation. Each is a child raider, not a second loop.
class Subagents {
 public:
  explicit Subagents(AgentCaller caller);
  Subagents(const Subagents&) = delete;
  Subagents& operator=(const Subagents&) = delete;
  ~Subagents();

  /// Answers a `request.agent`; empty if the answer comes when the agent ends. Throws an Error.
  std::optional<Json> serve(const ToolInvocation& invocation, const Json& request);

  [[nodiscard]] bool has_question() const { return !questions_.empty(); }
  /// Puts an agent's oldest question to the person, and the answer back.
  void relay_question();

  /// Tells the running agents if the rules or the hooks have changed.
  void pass_on_rights();

  /// The refusals that agents have met since the last call.
  std::vector<Json> take_denied() { return std::exchange(denied_, {}); }

  [[nodiscard]] bool has_running() const;
  void stop_foreground() { stop(false); }
  void stop_all() { stop(true); }
  /// Cancels all agents without waiting for them.
  void cancel_all();

 private:
  struct Question {
    Agent* agent;
    Json event;
  };

  std::optional<Json> start(const ToolInvocation& invocation, const Json& request);
  Json send_message(const ToolInvocation& invocation, const Json& request);
  void run(Agent& agent, const std::string& prompt);
  AgentProcess::Handlers handlers_for(Agent& agent);
  Agent& find(const std::string& id_or_name);
  void recall();
  void on_event(Agent& agent, const Json& event);
  void on_end(Agent& agent, const Json& finished);
  void stop(bool background_too);

  AgentCaller caller_;
  Slots slots_;
  std::deque<Agent> agents_;
  std::deque<Question> questions_;
  std::vector<Json> denied_;
  bool has_recalled_ = false;
  /// The session that this one is a fork of.
  std::string origin_;
};

}  // namespace raider
