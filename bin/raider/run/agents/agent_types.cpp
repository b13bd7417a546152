#include "run/agents/agent_types.h"

#include "common/os/paths.h"

namespace raider {

const AgentType& AgentTypes::named(const std::string& name) const {
  std::vector<std::string> names;
  for (const AgentType& type : types_) {
    if (type.name == name) return type;
    names.push_back(type.name);
  }
  throw Error("there is no agent type '{}'; the types are: {}", name, join(names, ", "));
}

std::string AgentTypes::menu() const {
  std::string text = " Types:";
  for (const AgentType& type : types_)
    text += fmt::format("\n- {}: {}{}", type.name, type.description,
                        type.tools ? " (tools: " + join(*type.tools, ", ") + ")" : "");
  return text;
}

std::string skills_text_for(const AgentType& type, const Context& context) {
  std::string skills;
  for (const std::string& name : type.skills) {
    const Skill* skill = context.find_skill(name, Caller::model);
    if (skill == nullptr) skill = context.find_skill(name, Caller::user);
    if (skill == nullptr)
      throw Error("the agent '{}' needs the skill '{}', which is missing", type.name, name);
    skills += fmt::format("<skill name=\"{}\" dir=\"{}\">\n{}\n</skill>\n\n", name,
                          parent_of(skill->path), skill->body);
  }
  return skills;
}

}  // namespace raider
