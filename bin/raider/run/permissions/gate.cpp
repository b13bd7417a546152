#include "run/permissions/gate.h"

#include "common/text/text.h"
#include "policy/advice.h"
#include "policy/match.h"
#include "policy/secrets.h"
#include "run/permissions/grant_access.h"

namespace raider {
namespace {

using Verdict = Decision::Verdict;

Decision with_hooks(Decision decision, const HookVerdict& hooks) {
  const std::string reason = hooks.reason.empty() ? "a PreToolUse hook says so" : hooks.reason;
  if (hooks.kind == HookVerdict::ask && decision.verdict != Verdict::deny) {
    if (decision.is_firm) return decision;
    decision = {Verdict::ask, "hook", reason, std::nullopt, true, decision.is_read_only_command};
  }
  if (hooks.kind == HookVerdict::allow && decision.verdict == Verdict::ask && !decision.is_firm &&
      decision.by != "secret")
    decision = {Verdict::allow, "hook", reason};
  return decision;
}

void add_rule(Json& event, const Decision& decision) {
  if (decision.rule) event.set("rule", decision.rule->text).set("source", decision.rule->source);
}

}  // namespace

std::optional<std::string> Gate::admit(ToolInvocation& invocation, const HookVerdict& hooks) {
  if (hooks.kind == HookVerdict::deny) {
    std::string reason = hooks.reason.empty() ? "a PreToolUse hook refused it" : hooks.reason;
    refuse(invocation, {Verdict::deny, "hook", reason}, "");
    return reason;
  }
  const PolicyCall call = examined_if_needed(invocation);
  const Decision decision = with_hooks(decide(policy_, call), hooks);
  grant_access(invocation, policy_, call, decision);
  invocation.context.set("interactive", can_ask());
  if (decision.allows()) return std::nullopt;

  const bool may_suggest = decision.verdict == Verdict::ask && !decision.is_firm;
  const auto suggested =
      may_suggest ? suggest_rules(policy_, rule_parser_, call) : std::vector<Rule>();
  const std::string way = way_out(policy_, call, decision, suggested);
  if (decision.verdict == Verdict::deny) return refuse(invocation, decision, way);
  Json more = Json::object();
  if (can_ask()) more.set_if_any("preview", stages_.supervisor.preview(invocation));
  if (auto refusal = ask(invocation, decision, suggested, way, more)) return refusal;
  // A yes to a URL counts, for this call, as a rule that names its host would.
  if (Json hosts = invocation.context["allowed_hosts"]; !call.host.empty())
    invocation.context.set("allowed_hosts", hosts.push(call.host));
  return std::nullopt;
}

bool Gate::allows_unasked(ToolInvocation& invocation) {
  const PolicyCall call = examined_if_needed(invocation);
  const Decision decision = decide(policy_, call);
  grant_access(invocation, policy_, call, decision);
  invocation.context.set("interactive", false);
  return decision.allows();
}

bool Gate::matches(const std::string& rule, ToolInvocation& invocation) {
  try {
    const Rule parsed = rule_parser_.parse({Rule::Kind::ask, rule, ""});
    if (!parsed.applies_to(*invocation.tool)) return false;
    return parsed.specifier.empty() || catches(policy_, parsed, examined(invocation)) != Match::no;
  } catch (const UnknownTool&) {
    return false;
  } catch (const Error&) {
    return true;
  }
}

std::optional<std::string> Gate::confirm(const ToolInvocation& invocation,
                                         const std::string& reason) {
  if (policy_.mode == Mode::bypass) return std::nullopt;
  return ask(invocation, {Verdict::ask, "mode", reason}, {},
             "--permission-mode bypassPermissions would allow it", Json::object());
}

PolicyCall Gate::examined(const ToolInvocation& invocation) {
  Supervisor& supervisor = stages_.supervisor;
  const Disk disk{
      .resolve = [&](const Disk::Paths& paths) { return supervisor.resolve(policy_.root, paths); },
      .expand =
          [&](const std::string& folder, const std::string& glob) {
            const Json matches = supervisor.expand(folder, {glob}).item(0);
            if (!matches.is_array()) throw Error("cannot expand '{}'", glob);
            return matches.strings();
          },
      .secrets = secrets_on_disk(policy_, !supervisor.runner())};
  return examine(policy_, *invocation.tool, invocation.arguments, disk);
}

PolicyCall Gate::examined_if_needed(const ToolInvocation& invocation) {
  return needs_examining(policy_, *invocation.tool) ? examined(invocation)
                                                    : PolicyCall{.tool = *invocation.tool};
}

std::optional<std::string> Gate::ask(const ToolInvocation& invocation, const Decision& decision,
                                     const std::vector<Rule>& suggested, const std::string& way_out,
                                     const Json& more, Json* answer) {
  const HookVerdict hooks = before_asking ? before_asking(invocation) : HookVerdict{};
  if (hooks.kind == HookVerdict::allow) return std::nullopt;
  if (hooks.kind == HookVerdict::deny)
    return refuse(invocation, {Verdict::deny, "hook", hooks.reason}, "");
  Json asked = event("permission.asked", invocation);
  asked.set("reason", decision.reason).set("tool_source", invocation.tool->source);
  asked.set("arguments", invocation.arguments).merge(more);
  add_rule(asked, decision);
  add_suggestions(asked, suggested);
  stages_.output.emit(asked);
  if (on_question && can_ask()) on_question(asked);

  const std::optional<Json> reply = can_ask() ? person_->answer_to(asked) : std::nullopt;
  if (!reply)
    return refuse(invocation,
                  {Verdict::deny, "noninteractive", decision.reason + ", and nobody can be asked"},
                  way_out);
  const std::string scope = (*reply)["answer"].text();
  if (!is_among(scope, {"once", "session", "always"})) {
    const std::string why = (*reply)["reason"].text();
    return refuse(invocation,
                  {Verdict::deny, "user", "the user said no" + (why.empty() ? "" : ": " + why)},
                  "");
  }
  Json granted = event("permission.granted", invocation);
  granted.set("scope", suggested.empty() ? "once" : scope);
  if (granted["scope"] != "once")
    granted.set("rule", join(asked["suggested_rules"].strings(), ", "));
  remember(asked, *reply);
  if (answer != nullptr) *answer = *reply;
  stages_.output.emit(granted);
  return std::nullopt;
}

Json Gate::event(std::string_view type, const ToolInvocation& invocation) const {
  return record(type, {{"call", invocation.call},
                       {"tool", invocation.tool->name},
                       {"mode", name_of(policy_.mode)}});
}

std::string Gate::refuse(const ToolInvocation& invocation, const Decision& decision,
                         const std::string& way_out) {
  const std::string reason = decision.reason + (way_out.empty() ? "" : "; " + way_out);
  Json denied = event("permission.denied", invocation);
  denied.set("by", decision.by).set("reason", reason).set("tool_source", invocation.tool->source);
  add_rule(denied, decision);
  stages_.output.emit(denied);
  if (!stages_.output.has_presenter())
    warn(fmt::format("refused '{}': {}", invocation.tool->name, reason));
  denied_.push(Json::object(
      {{"call", invocation.call}, {"tool", invocation.tool->name}, {"reason", reason}}));
  return fmt::format("Permission to use {} was refused: {}", invocation.tool->name, reason);
}

}  // namespace raider
