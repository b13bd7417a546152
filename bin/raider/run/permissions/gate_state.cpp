// The part of the Gate that changes the policy: modes, rules that come and go, the root.
#include <algorithm>
#include <utility>

#include "policy/advice.h"
#include "policy/report.h"
#include "run/permissions/gate.h"

namespace raider {
namespace {

Json refusal(const std::string& why) { return Json::object({{"error", why}}); }

/// Paths, and with them the rules, mean what they do where the tools run.
Policy where_tools_run(Supervisor& supervisor, Policy policy) {
  const std::optional<Runner>& runner = supervisor.runner();
  if (!runner) return policy;
  policy.root = policy.project = policy.repository = runner->root();
  policy.home = runner->home();
  policy.additional_directories = supervisor.resolve(policy.root, policy.additional_directories);
  return policy;
}

}  // namespace

Gate::Gate(Stages& stages, const Settings& settings, const Toolbox& tools, Person* person)
    : stages_(stages),
      rule_parser_(tools.known()),
      policy_(where_tools_run(stages.supervisor, Policy::from(settings, rule_parser_))),
      person_(person),
      was_planning_(policy_.mode == Mode::plan) {}

void Gate::reload(const Settings& settings, const Toolbox& tools) {
  rule_parser_ = RuleParser(tools.known());
  if (is_inherited_) return;
  Policy fresh = where_tools_run(stages_.supervisor, Policy::from(settings, rule_parser_));
  fresh.mode = policy_.mode;
  fresh.mode_source = policy_.mode_source;
  fresh.root = policy_.root;
  for (const Rule& rule : policy_.rules)
    if (rule.life != Rule::Life::settings) fresh.rules.push_back(rule);
  policy_ = std::move(fresh);
}

void Gate::set_mode(Mode mode, const std::string& why, const std::string& call) {
  if (mode == policy_.mode) return;
  Json changed = record("permission.mode",
                        {{"from", name_of(policy_.mode)}, {"to", name_of(mode)}, {"why", why}});
  stages_.output.emit(changed.set_if_any("call", call));
  policy_.mode = mode;
  policy_.mode_source = why;
  was_planning_ = was_planning_ || mode == Mode::plan;
  if (on_mode) on_mode(mode);
}

Json Gate::request_mode(const ToolInvocation& invocation, const Json& request) {
  if (request["mode"] == "plan") return enter_plan_mode(invocation);
  if (request["mode"] == "default") return leave_plan_mode(invocation, request["plan"]);
  return refusal("a tool can only ask to enter or to leave plan mode");
}

Json Gate::enter_plan_mode(const ToolInvocation& invocation) {
  if (policy_.mode != Mode::plan && policy_.mode != Mode::bypass) {
    // The call itself has passed: an allow rule, or a yes to an ask rule, stands for this too.
    const Decision passed = decide(policy_, {.tool = *invocation.tool});
    if (!passed.rule) {
      const Decision decision{Decision::Verdict::ask, "mode", "the model wants to plan first"};
      const auto suggested = suggest_rule(policy_, rule_parser_, {.tool = *invocation.tool});
      const auto no = ask(invocation, decision, suggested,
                          "--permission-mode plan starts in plan mode", Json::object());
      if (no) return refusal(*no);
    }
  }
  set_mode(Mode::plan, invocation.tool->name, invocation.call);
  return Json::object({{"mode", name_of(Mode::plan)}});
}

Json Gate::leave_plan_mode(const ToolInvocation& invocation, const Json& plan) {
  if (policy_.mode != Mode::plan) return refusal("this run is not in plan mode");
  const Decision decision{Decision::Verdict::ask, "mode", "review of the plan"};
  Json more = Json::object();
  const auto no =
      ask(invocation, decision, std::nullopt, "another --permission-mode would carry it out",
          more.set_if_any("plan", plan));
  if (no) return refusal(*no);
  // The person may have chosen another mode while looking at the plan.
  if (policy_.mode == Mode::plan) set_mode(Mode::standard, invocation.tool->name, invocation.call);
  return Json::object({{"mode", name_of(policy_.mode)}});
}

void Gate::allow(const std::string& rule, const std::string& source, Rule::Life life) {
  try {
    policy_.rules.push_back(rule_parser_.parse({Rule::Kind::allow, rule, source}, life));
  } catch (const Error& error) {
    stages_.output.notice(
        fmt::format("ignoring the rule '{}' ({}): {}", rule, source, error.what()));
  }
}

void Gate::allow_for_run(const std::vector<std::string>& rules, const std::string& source) {
  for (const std::string& rule : rules) allow(rule, source, Rule::Life::run);
}

void Gate::allow_for_session(const std::string& rule) {
  allow(rule, "session", Rule::Life::session);
}

void Gate::forbid(const Tool& tool, const std::string& why) {
  policy_.rules.push_back(
      rule_parser_.parse({Rule::Kind::deny, tool.name, why}, Rule::Life::session));
}

Json Gate::end_run() {
  std::erase_if(policy_.rules, [](const Rule& rule) { return rule.life == Rule::Life::run; });
  return std::exchange(denied_, Json::array());
}

void Gate::enter_root(const std::optional<std::string>& worktree) {
  policy_.root = worktree.value_or(policy_.project);
}

Json Gate::state_for_subagent() const { return policy_.to_json(); }

void Gate::inherit(const Json& state, bool read_only) {
  policy_ = Policy::from_json(state);
  policy_.is_read_only = policy_.is_read_only || read_only;
  was_planning_ = policy_.mode == Mode::plan;
  is_inherited_ = true;
}

Report Gate::report() const { return report_of(policy_); }

Report permissions_report(const Settings& settings, const Toolbox& tools) {
  return report_of(Policy::from(settings, RuleParser(tools.known())));
}

}  // namespace raider
