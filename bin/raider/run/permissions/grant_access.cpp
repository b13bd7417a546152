#include "run/permissions/grant_access.h"

#include "policy/match.h"
#include "policy/secrets.h"

namespace raider {
namespace {

using Kind = Rule::Kind;
using Strings = std::vector<std::string>;

Strings approved(const Policy& policy, const PolicyCall& call) {
  if (!policy.asks_outside && call.tool.effect != Effect::read) return {};
  if (policy.mode == Mode::bypass) return {"/"};
  Strings paths;
  for (const CallPath& path : call.paths)
    if (!policy.holds(path.real)) paths.push_back(path.real);
  return paths;
}

/// Whether it holds for what the call finds on its way. An ask rule that the call itself met has
/// had its answer.
bool still_restricts(const Policy& policy, const Rule& rule, const PolicyCall& call) {
  return rule.kind == Kind::deny || (rule.kind == Kind::ask && policy.mode != Mode::bypass &&
                                     catches(policy, rule, call) == Match::no);
}

/// Returns what the Read rules keep a tool that writes from quoting.
Strings unreadable(const Policy& policy) {
  Strings globs;
  for (const Rule& rule : policy.rules) {
    const bool restricts =
        rule.kind == Kind::deny || (rule.kind == Kind::ask && policy.mode != Mode::bypass);
    if (restricts && is_among("Read", rule.names))
      for (std::string& glob : rule.specifier.empty() ? Strings{"/"} : globs_of(policy, rule))
        globs.push_back(std::move(glob));
  }
  return globs;
}

void hold_to_reading(ToolInvocation& invocation, const Policy& policy) {
  invocation.sandbox = Json::object({{"writable", Json::array()}});
  invocation.sandbox.set_if_any("optional", policy.sandbox == Sandbox::off);
  // A folder that an edit dressed up as a repository must not lend git its config.
  invocation.environment.set("GIT_CONFIG_PARAMETERS",
                             "'safe.bareRepository=explicit' 'core.fsmonitor=false'");
  invocation.environment.set("GIT_OPTIONAL_LOCKS", "0").set("CDPATH", "");
}

}  // namespace

void grant_access(ToolInvocation& invocation, const Policy& policy, const PolicyCall& call,
                  const Decision& decision) {
  Strings excluded = call.tool.effect == Effect::write ? unreadable(policy) : Strings{};
  Strings allowed_hosts;
  Strings denied_hosts;
  for (const Rule& rule : policy.rules) {
    if (rule.specifier.empty() || !rule.applies_to(call.tool)) continue;
    if (rule.specifier_kind == SpecifierKind::host && rule.kind == Kind::allow) {
      allowed_hosts.push_back(rule.specifier);
    } else if (rule.specifier_kind == SpecifierKind::host && still_restricts(policy, rule, call)) {
      denied_hosts.push_back(rule.specifier);
    } else if (rule.specifier_kind == SpecifierKind::path && still_restricts(policy, rule, call)) {
      for (std::string& glob : globs_of(policy, rule)) excluded.push_back(std::move(glob));
    }
  }
  invocation.root = policy.root;
  Json& context = invocation.context;
  context.set("roots", policy.roots()).set("mode", name_of(policy.mode));
  context.set_if_any("approved", approved(policy, call)).set_if_any("excluded", excluded);
  if (policy.mode != Mode::bypass) {
    Strings lifted = lifted_secrets(policy, call.tool);
    // The call starts only if somebody has said yes to those that it names.
    for (const std::string& path : call.secrets) lifted.push_back(Glob::escape(path));
    context.set("secrets", Json::object({{"lifted", lifted}}));
  }
  context.set_if_any("allowed_hosts", allowed_hosts).set_if_any("denied_hosts", denied_hosts);

  if (decision.is_read_only_command)
    hold_to_reading(invocation, policy);
  else if (policy.sandbox != Sandbox::off && call.tool.effect == Effect::code)
    invocation.sandbox =
        Json::object({{"writable", policy.sandbox == Sandbox::roots ? policy.roots() : Strings{}}});
}

}  // namespace raider
