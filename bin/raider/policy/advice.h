#pragma once

#include <string>
#include <vector>

#include "policy/decide.h"

namespace raider {

/// Returns the rules that a lasting yes adds, which together let the call run. There may be none.
std::vector<Rule> suggest_rules(const Policy& policy, const RuleParser& rule_parser,
                                const PolicyCall& call);

/// Adds `suggested_rules` to a question or a verdict, and `suggested_rule` if it is just one.
void add_suggestions(Json& record, const std::vector<Rule>& suggested);

/// What would allow a call that `decision` does not, such as "--allow 'Bash(make)' would allow it".
std::string way_out(const Policy& policy, const PolicyCall& call, const Decision& decision,
                    const std::vector<Rule>& suggested);

}  // namespace raider
