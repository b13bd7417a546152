#include "run/permissions/gate.h"

#include "common/text/text.h"
#include "policy/advice.h"
#include "policy/match.h"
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
  if (hooks.kind == HookVerdict::allow && decision.verdict == Verdict::ask && !decision.is_firm)
    decision = {Verdict::allow, "hook", reason};
  return decision;
}

void add_rule(Json& event, const Decision& decision) {
  if (decision.rule) event.set("rule", decision.rule->text).set("source", decision.rule->source);
}

}  // namespace

std::optional<std::string> Gate::admit(Launch& launch, const HookVerdict& hooks) {
  if (hooks.kind == HookVerdict::deny) {
    std::string reason = hooks.reason.empty() ? "a PreToolUse hook refused it" : hooks.reason;
    refuse(launch, {Verdict::deny, "hook", reason}, "");
    return reason;
  }
  const PolicyCall call = examined_if_needed(launch);
  const Decision decision = with_hooks(decide(policy_, call), hooks);
  confine(launch, policy_, call, decision);
  launch.context.set("interactive", can_ask());
  if (decision.allows()) return std::nullopt;

  const bool may_suggest = decision.verdict == Verdict::ask && !decision.is_firm;
  const auto suggested = may_suggest ? suggest_rule(policy_, vocabulary_, call) : std::nullopt;
  const std::string way = way_out(policy_, call, decision, suggested);
  if (decision.verdict == Verdict::deny) return refuse(launch, decision, way);
  Json more = Json::object();
  if (can_ask()) more.set_if_any("preview", stages_.supervisor.preview(launch));
  return ask(launch, decision, suggested, way, more);
}

bool Gate::allows_unasked(Launch& launch) {
  const PolicyCall call = examined_if_needed(launch);
  const Decision decision = decide(policy_, call);
  confine(launch, policy_, call, decision);
  launch.context.set("interactive", false);
  return decision.allows();
}

bool Gate::matches(const std::string& rule, Launch& launch) {
  try {
    const Rule parsed = vocabulary_.parse({Rule::Kind::ask, rule, ""});
    if (!parsed.applies_to(*launch.tool)) return false;
    return parsed.specifier.empty() || catches(policy_, parsed, examined(launch)) != Match::no;
  } catch (const UnknownTool&) {
    return false;
  } catch (const Error&) {
    return true;
  }
}

std::optional<std::string> Gate::confirm(const Launch& launch, const std::string& reason) {
  if (policy_.mode == Mode::bypass) return std::nullopt;
  return ask(launch, {Verdict::ask, "mode", reason}, std::nullopt,
             "--permission-mode bypassPermissions would allow it", Json::object());
}

PolicyCall Gate::examined(const Launch& launch) {
  Supervisor& supervisor = stages_.supervisor;
  const Disk disk{
      .resolve = [&](const Disk::Paths& paths) { return supervisor.resolve(policy_.root, paths); },
      .expand =
          [&](const std::string& folder, const std::string& glob) {
            const Json matches = supervisor.expand(folder, {glob}).item(0);
            if (!matches.is_array()) throw Error("cannot expand '{}'", glob);
            return matches.strings();
          }};
  return examine(policy_, *launch.tool, launch.arguments, disk);
}

PolicyCall Gate::examined_if_needed(const Launch& launch) {
  return needs_examining(policy_, *launch.tool) ? examined(launch)
                                                : PolicyCall{.tool = *launch.tool};
}

std::optional<std::string> Gate::ask(const Launch& launch, const Decision& decision,
                                     const std::optional<Rule>& suggested,
                                     const std::string& way_out, const Json& more) {
  Json asked = event("permission.asked", launch);
  asked.set("reason", decision.reason).set("tool_source", launch.tool->source);
  asked.set("arguments", launch.arguments).merge(more);
  add_rule(asked, decision);
  if (suggested) asked.set("suggested_rule", suggested->text);
  stages_.output.emit(asked);

  const std::optional<Json> reply = can_ask() ? person_->answer_to(asked) : std::nullopt;
  if (!reply)
    return refuse(launch,
                  {Verdict::deny, "noninteractive", decision.reason + ", and nobody can be asked"},
                  way_out);
  const Json answer = (*reply)["answer"];
  if (answer != "once" && answer != "session") {
    const std::string why = (*reply)["reason"].text();
    return refuse(
        launch, {Verdict::deny, "user", "the user said no" + (why.empty() ? "" : ": " + why)}, "");
  }
  Json granted = event("permission.granted", launch);
  granted.set("scope", "once");
  if (answer == "session" && suggested) {
    policy_.rules.push_back(*suggested);
    granted.set("scope", "session").set("rule", suggested->text);
  }
  stages_.output.emit(granted);
  return std::nullopt;
}

Json Gate::event(std::string_view type, const Launch& launch) const {
  return record(
      type, {{"call", launch.call}, {"tool", launch.tool->name}, {"mode", name_of(policy_.mode)}});
}

std::string Gate::refuse(const Launch& launch, const Decision& decision,
                         const std::string& way_out) {
  const std::string reason = decision.reason + (way_out.empty() ? "" : "; " + way_out);
  Json denied = event("permission.denied", launch);
  denied.set("by", decision.by).set("reason", reason).set("tool_source", launch.tool->source);
  add_rule(denied, decision);
  stages_.output.emit(denied);
  if (!stages_.output.has_presenter())
    warn(fmt::format("refused '{}': {}", launch.tool->name, reason));
  denied_.push(
      Json::object({{"call", launch.call}, {"tool", launch.tool->name}, {"reason", reason}}));
  return fmt::format("Permission to use {} was refused: {}", launch.tool->name, reason);
}

}  // namespace raider
