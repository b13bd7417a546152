#pragma once

#include <optional>
#include <string>

#include "policy/decide.h"

namespace raider {

/// The narrow rule that a yes for the session adds; empty if none would let the call run.
std::optional<Rule> suggest_rule(const Policy& policy, const RuleParser& rule_parser,
                                 const PolicyCall& call);

/// What would allow a call that `decision` does not, such as "--allow 'Bash(make)' would allow it".
std::string way_out(const Policy& policy, const PolicyCall& call, const Decision& decision,
                    const std::optional<Rule>& suggested);

}  // namespace raider
