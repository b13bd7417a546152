#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "project/context/context.h"
#include "project/tools/toolbox.h"
#include "run/agents/agent_spec.h"
#include "run/agents/agent_types.h"
#include "stages/mcp.h"

namespace raider {

/// Chooses the tools and the system prompt that the model gets, and tells the engine of changes.
class PromptAndTools {
 public:
  struct Sources {
    const Options& options;
    const Settings& settings;
    const std::unique_ptr<Context>& context;
    const std::optional<AgentSpec>& agent_spec;
    const AgentTypes& agent_types;
    Mcp& mcp;
    /// This ends the system prompt.
    std::string answer_instructions;
  };

  /// What the run's permissions say at this moment.
  struct Situation {
    std::string root;
    bool was_planning = false;
  };

  /// The engine hears nothing before the first `refresh`.
  PromptAndTools(Sources sources, Toolbox& tools, std::function<void(const Json&)> tell_engine)
      : from_(std::move(sources)), toolbox_(tools), tell_engine_(std::move(tell_engine)) {}

  /// Selects the tools anew. Call it at the start, and after the context or the tools were read
  /// again.
  void renew(const Situation& situation);
  /// Brings the engine up to date, if anything has changed.
  void refresh(const Situation& situation, const Audience& audience);

 private:
  void select_tools(const Situation& situation);
  [[nodiscard]] std::string system_prompt(const Situation& situation) const;

  Sources from_;
  Toolbox& toolbox_;
  std::function<void(const Json&)> tell_engine_;
  /// The engine has these two.
  std::string prompt_;
  Json tools_;
  /// This sums up what those two were made from. It is empty if they have to be made anew.
  std::string key_;
};

}  // namespace raider
