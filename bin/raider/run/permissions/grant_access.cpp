#include "run/permissions/grant_access.h"

#include <algorithm>

#include "common/os/paths.h"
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

/// Returns the globs of the deny and ask rules that have one of these names.
Strings restricted(const Policy& policy, const Strings& names) {
  Strings globs;
  for (const Rule& rule : policy.rules) {
    const bool restricts =
        rule.kind == Kind::deny || (rule.kind == Kind::ask && policy.mode != Mode::bypass);
    if (restricts && std::ranges::find_first_of(names, rule.names) != names.end())
      for (std::string& glob : rule.specifier.empty() ? Strings{"/"} : globs_of(policy, rule))
        globs.push_back(std::move(glob));
  }
  return globs;
}

bool runs_git(const PolicyCall& call) {
  return std::ranges::any_of(call.invocations.known,
                             [](const auto& words) { return name_of(words[0].value) == "git"; });
}

/// A folder that an edit dressed up as a repository must not lend git its config, and `cd` must go
/// where the policy thinks that it does.
void steady_reading(ToolInvocation& invocation, const PolicyCall& call) {
  invocation.environment.set("CDPATH", "");
  if (runs_git(call))
    invocation.environment.set("GIT_CONFIG_PARAMETERS",
                               "'safe.bareRepository=explicit' 'core.fsmonitor=false'");
}

Json sandbox_for(const Policy& policy, const PolicyCall& call, const Decision& decision) {
  const bool is_wanted = policy.sandbox != Sandbox::off || policy.mode == Mode::sandboxed;
  if (!is_wanted || call.tool.effect != Effect::code || decision.leaves_sandbox)
    return decision.is_read_only_command
               ? Json::object({{"writable", Json::array()}, {"optional", true}})
               : Json();
  const bool may_write = policy.sandbox != Sandbox::read_only && !decision.is_read_only_command;
  Json sandbox = Json::object({{"writable", may_write ? policy.roots() : Strings{}}});
  for (auto [key, globs] : {std::pair{"hidden", restricted(policy, {"Read"})},
                            {"read_only", restricted(policy, {"Edit", "Write", "MultiEdit"})}}) {
    std::erase(globs, "/");  // A rule without a path is about the file tools.
    sandbox.set_if_any(key, globs);
  }
  return sandbox.set_if_any("needs_bubblewrap", policy.mode == Mode::sandboxed);
}

}  // namespace

void grant_access(ToolInvocation& invocation, const Policy& policy, const PolicyCall& call,
                  const Decision& decision) {
  Strings excluded = call.tool.effect == Effect::write ? restricted(policy, {"Read"}) : Strings{};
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

  invocation.sandbox = sandbox_for(policy, call, decision);
  if (decision.is_read_only_command) invocation.environment.set("GIT_OPTIONAL_LOCKS", "0");
  if (decision.is_read_only_command || (decision.rule && !decision.rule->specifier.empty() &&
                                        !uncovered_parts(policy, call).empty()))
    steady_reading(invocation, call);
}

}  // namespace raider
