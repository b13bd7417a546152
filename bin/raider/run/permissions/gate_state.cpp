// The part of the Gate that changes the policy: modes, rules that come and go, the root.
#include <algorithm>
#include <utility>

#include "common/text/text.h"
#include "policy/advice.h"
#include "run/permissions/gate.h"
#include "stages/sandbox_trial.h"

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

/// Makes the section of `config explain` and /permissions.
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

}  // namespace

Gate::Gate(Stages& stages, const Settings& settings, const Toolbox& tools, Person* person)
    : stages_(stages),
      rule_parser_(tools.known()),
      policy_(where_tools_run(stages.supervisor, Policy::from(settings, rule_parser_))),
      approvals_(settings),
      person_(person),
      was_planning_(policy_.mode == Mode::plan) {
  check_available(policy_.mode);
}

const std::string& Gate::sandbox_problem() {
  const std::optional<Runner>& runner = stages_.supervisor.runner();
  if (!sandbox_problem_) sandbox_problem_ = bubblewrap_problem(runner ? runner->command() : "");
  return *sandbox_problem_;
}

void Gate::check_available(Mode mode) {
  // A subagent's tools run where its caller's do, and the caller has checked.
  if (mode == Mode::sandboxed && !stages_.supervisor.uplink && !sandbox_problem().empty())
    throw ConfigError("cannot use the mode 'sandboxed': {}", sandbox_problem());
}

void Gate::reload(const Settings& settings, const Toolbox& tools) {
  rule_parser_ = RuleParser(tools.known());
  if (is_inherited_) return;
  Policy fresh = where_tools_run(stages_.supervisor, Policy::from(settings, rule_parser_));
  fresh.mode = policy_.mode;
  fresh.mode_source = policy_.mode_source;
  fresh.root = policy_.root;
  for (const Rule& rule : policy_.rules)
    if (rule.life == Rule::Life::session || rule.life == Rule::Life::run)
      fresh.rules.push_back(rule);
  policy_ = std::move(fresh);
}

void Gate::set_mode(Mode mode, const std::string& why, const std::string& call) {
  if (mode == policy_.mode) return;
  check_available(mode);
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
      const auto suggested = suggest_rules(policy_, rule_parser_, {.tool = *invocation.tool});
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
  std::vector<std::string> modes;
  for (const Mode mode : {Mode::standard, Mode::accept_edits, Mode::automatic, Mode::sandboxed})
    if (mode != Mode::sandboxed || (can_ask() && sandbox_problem().empty()))
      modes.emplace_back(name_of(mode));
  Json more = Json::object({{"modes", modes}});
  Json answer;
  const auto no = ask(invocation, decision, {}, "another --permission-mode would carry it out",
                      more.set_if_any("plan", plan), &answer);
  if (no) return refusal(*no);
  const std::string chosen = answer["mode"].text();
  if (!chosen.empty() && !is_among(chosen, modes))
    return refusal(
        fmt::format("the plan was approved for the mode '{}', which is not on offer", chosen));
  // The person may also have switched the mode while looking at the plan.
  if (policy_.mode == Mode::plan || !chosen.empty())
    set_mode(mode_named(chosen).value_or(Mode::standard), invocation.tool->name, invocation.call);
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

void Gate::remember(const Json& question, const Json& answer) {
  // A subagent's caller has relayed the question, and stores the rules itself.
  const bool is_lasting = answer["answer"] == "always" && !is_inherited_;
  if (answer["answer"] != "always" && answer["answer"] != "session") return;
  for (const std::string& rule : question["suggested_rules"].strings()) {
    try {
      if (is_lasting) {
        approvals_.add(Rule::Kind::allow, rule);
        allow(rule, std::string(Approvals::source), Rule::Life::always);
        continue;
      }
    } catch (const Error& error) {
      stages_.output.notice(
          fmt::format("'{}' holds for this session only: {}", rule, error.what()));
    }
    allow(rule, "session", Rule::Life::session);
  }
}

void Gate::add_lasting_rule(Rule::Kind kind, const std::string& text) {
  Rule rule;
  try {
    rule = rule_parser_.parse({kind, text, std::string(Approvals::source)});
  } catch (const Error& error) {
    throw UsageError("cannot use the rule '{}': {}", text, error.what());
  }
  rule.life = Rule::Life::always;
  approvals_.add(kind, rule.text);
  std::erase_if(policy_.rules, [&](const Rule& old) {
    return old.life == rule.life && old.kind == kind && old.text == rule.text;
  });
  policy_.rules.push_back(std::move(rule));
}

void Gate::remove_rule(const std::string& text) {
  const auto is_ours = [&](const Rule& rule) {
    return rule.text == text && (rule.life == Rule::Life::always || rule.source == "session");
  };
  const bool was_stored = approvals_.has(text);
  if (was_stored) approvals_.remove(text);
  if (std::erase_if(policy_.rules, is_ours) > 0 || was_stored) return;
  const auto other = std::ranges::find(policy_.rules, text, &Rule::text);
  if (other == policy_.rules.end())
    throw UsageError("there is no rule '{}'\nhint: /permissions lists them", text);
  throw UsageError("cannot remove {}\nhint: remove it where it comes from", other->title());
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
