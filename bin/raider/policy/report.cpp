#include "policy/report.h"

#include "common/text/text.h"

namespace raider {

Report report_of(const Policy& policy) {
  const std::string_view sandbox = name_of(policy.sandbox);
  std::string text = fmt::format("mode: {} ({})\nsandbox: {}\nroots: {}\n", name_of(policy.mode),
                                 policy.mode_source, sandbox, join(policy.roots(), ", "));
  Json rules = Json::array();
  for (const Rule::Kind kind : {Rule::Kind::deny, Rule::Kind::ask, Rule::Kind::allow}) {
    for (const Rule& rule : policy.rules) {
      if (rule.kind != kind) continue;
      const Json name = rule.to_json()["kind"];
      text += fmt::format("{}: {} ({})\n", name.text(), rule.text, rule.source);
      rules.push(Json::object({{"kind", name}, {"rule", rule.text}, {"source", rule.source}}));
    }
  }
  for (const std::string& problem : policy.ignored) text += problem + '\n';
  return {"permissions", "Permissions", text,
          Json::object({{"mode", name_of(policy.mode)},
                        {"mode_source", policy.mode_source},
                        {"sandbox", sandbox},
                        {"roots", policy.roots()},
                        {"rules", rules},
                        {"ignored", policy.ignored}})};
}

}  // namespace raider
