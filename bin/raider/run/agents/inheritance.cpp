#include "run/agents/inheritance.h"

#include <set>

#include "run/conversation.h"

namespace raider {

Inheritance::Inheritance(Conversation& conversation) : c_(conversation) {
  if (!c_.agent_spec) return;
  c_.gate.inherit(c_.agent_spec->rights.policy, c_.agent_spec->is_read_only);
  inherited_rules_ = c_.agent_spec->rights.policy["rules"];
}

void Inheritance::receive(Rights callers) {
  pending_ = std::move(callers);
  c_.agents.pass_on_rights();
}

void Inheritance::apply() {
  if (!pending_) return;
  Rights ours = rights();
  inherited_rules_ = std::exchange(pending_, {})->policy["rules"];
  c_.gate.inherit(ours.policy, c_.agent_spec->is_read_only);
  c_.settings.environment = std::move(ours.environment);
  c_.settings.hooks = std::move(ours.hooks);
  c_.hooks.load();
}

Rights Inheritance::rights() const {
  const Json policy = c_.gate.state_for_subagent();
  if (!pending_) return {policy, c_.settings.hooks, c_.settings.environment};

  std::set<std::string> inherited;
  for (const Json& rule : inherited_rules_.items()) inherited.insert(rule.dump());
  Rights ours = *pending_;
  Json rules = ours.policy["rules"];
  for (const Json& rule : policy["rules"].items())
    if (!inherited.contains(rule.dump())) rules.push(rule);
  // The mode comes as a command, which leaves its event in the journal.
  ours.policy.set("rules", rules).set("root", policy["root"]).set("mode", policy["mode"]);
  return ours;
}

}  // namespace raider
