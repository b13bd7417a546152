#pragma once

#include <string>
#include <vector>

#include "project/agent_type.h"
#include "project/context/context.h"

namespace raider {

/// The kinds of subagent that a conversation can start.
class AgentTypes {
 public:
  explicit AgentTypes(const Settings& settings) : types_(find_agent_types(settings, warnings_)) {}

  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<AgentType>& all() const { return types_; }
  /// Throws an Error that lists the others if there is no such type.
  [[nodiscard]] const AgentType& named(const std::string& name) const;
  /// Lists the types for the description of the tool that starts agents.
  [[nodiscard]] std::string menu() const;

 private:
  std::vector<std::string> warnings_;
  std::vector<AgentType> types_;
};

/// Gives the text of the skills that the type declares. Throws an Error if one is unknown.
std::string skills_text_for(const AgentType& type, const Context& context);

}  // namespace raider
