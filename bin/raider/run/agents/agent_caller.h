#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/inbox.h"
#include "run/agents/agent_spec.h"
#include "run/agents/agent_types.h"
#include "run/budget.h"
#include "run/permissions/gate.h"

namespace raider {

/// The parts of a conversation that its subagents are made from and report to.
struct AgentCaller {
  Stages& stages;
  const Options& options;
  const Settings& settings;
  /// This is set if the caller is a subagent itself.
  const std::optional<AgentSpec>& agent_spec;
  const AgentTypes& types;
  const std::unique_ptr<Context>& context;
  const Toolbox& tools;
  const Budget& budget;
  Gate& gate;
  Inbox& inbox;
  /// This is null if nobody can be asked.
  Person* person;
  std::function<Rights()> rights;
  std::function<void(const Json& usage)> count_usage;
  /// Returns once what an agent is about to change can be brought back.
  std::function<void(const Json& change)> before_change;
};

}  // namespace raider
