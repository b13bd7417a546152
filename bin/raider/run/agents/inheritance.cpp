#include "run/agents/inheritance.h"

#include <set>
#include <utility>

namespace raider {

Rights Inheritance::take(const Rights& in_force) {
  Rights ours = updated(in_force);
  inherited_rules_ = std::exchange(pending_, {})->policy["rules"];
  return ours;
}

Rights Inheritance::updated(const Rights& in_force) const {
  if (!pending_) return in_force;
  const Json& policy = in_force.policy;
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
