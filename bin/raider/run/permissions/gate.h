#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "config/approvals.h"
#include "core/person.h"
#include "core/report.h"
#include "policy/decide.h"
#include "project/tools/toolbox.h"
#include "stages/stages.h"

namespace raider {

/// What the PreToolUse hooks made of a call.
struct HookVerdict {
  enum Kind { none, allow, ask, deny };

  Kind kind = none;
  std::string reason;
};

/// Every tool call passes here: it applies the policy, asks, and emits the permission events.
class Gate {
 public:
  /// Keeps no reference to `settings` or `tools`. `person` may be null. Throws ConfigError for a
  /// deny rule that does not parse.
  Gate(Stages& stages, const Settings& settings, const Toolbox& tools, Person* person);
  /// Keeps the mode, the rules of the session and the run, and the active root.
  void reload(const Settings& settings, const Toolbox& tools);

  /// Empty if the call may run, else what to tell the model. Sets what the launch may touch.
  std::optional<std::string> admit(ToolInvocation& invocation, const HookVerdict& hooks = {});
  /// Judges a call as `admit` does, but emits no event and asks no question.
  bool allows_unasked(ToolInvocation& invocation);
  /// Tells whether a call matches a hook's `if`. It is true also where that cannot be decided.
  bool matches(const std::string& rule, ToolInvocation& invocation);
  /// The members of the `tool.answer` to a `request.mode`: `mode` or `error`.
  Json request_mode(const ToolInvocation& invocation, const Json& request);
  /// Puts something that a running tool wants to the person, unless the mode is bypassPermissions.
  /// Empty for a yes, else what to tell the model.
  std::optional<std::string> confirm(const ToolInvocation& invocation, const std::string& reason);

  /// Says why the mode `sandboxed` cannot be had, or returns nothing if it can.
  const std::string& sandbox_problem();
  /// This throws ConfigError for `sandboxed` where that cannot be had.
  void set_mode(Mode mode, const std::string& why, const std::string& call = "");
  /// Hears of each change of the mode.
  std::function<void(Mode)> on_mode;
  /// Gets each call that needs an answer first, and may allow or deny it in the person's place.
  std::function<HookVerdict(ToolInvocation)> before_asking;
  /// Hears of each `permission.asked` that waits for the person.
  std::function<void(const Json&)> on_question;
  [[nodiscard]] Mode mode() const { return policy_.mode; }
  [[nodiscard]] const Policy& policy() const { return policy_; }
  [[nodiscard]] bool can_ask() const { return person_ != nullptr && person_->is_there(); }
  [[nodiscard]] bool was_planning() const { return was_planning_; }

  void allow_for_run(const std::vector<std::string>& rules, const std::string& source);
  /// Adds the rules that a question suggested, if the answer is "session" or "always".
  void remember(const Json& question, const Json& answer);
  /// Adds a rule to the person's approvals. This throws an Error if it cannot be used or stored.
  void add_lasting_rule(Rule::Kind kind, const std::string& text);
  /// Removes a rule of the approvals or of the session. This throws an Error for any other.
  void remove_rule(const std::string& text);
  /// Refuses every call of this tool from now on, and gives `why` as the source of that rule.
  void forbid(const Tool& tool, const std::string& why);
  /// Drops the rules of the run, and gives its refusals.
  Json end_run();

  /// A real path; empty for the project's root.
  void enter_root(const std::optional<std::string>& worktree);
  [[nodiscard]] const std::string& root() const { return policy_.root; }

  /// All that a subagent needs to have exactly our rights.
  [[nodiscard]] Json state_for_subagent() const;
  /// With `read_only` all changes are refused, and of the commands that the caller could run only
  /// the read-only ones are left.
  void inherit(const Json& state, bool read_only);

  [[nodiscard]] std::vector<std::string> warnings() const { return policy_.ignored; }
  [[nodiscard]] Report report() const;

 private:
  PolicyCall examined(const ToolInvocation& invocation);
  PolicyCall examined_if_needed(const ToolInvocation& invocation);
  /// Empty for a yes, else the refusal. `more` has further members for the question, and
  /// `answer` gets the person's yes.
  std::optional<std::string> ask(const ToolInvocation& invocation, const Decision& decision,
                                 const std::vector<Rule>& suggested, const std::string& way_out,
                                 const Json& more, Json* answer = nullptr);
  [[nodiscard]] Json event(std::string_view type, const ToolInvocation& invocation) const;
  std::string refuse(const ToolInvocation& invocation, const Decision& decision,
                     const std::string& way_out);
  void allow(const std::string& rule, const std::string& source, Rule::Life life);
  void check_available(Mode mode);
  Json enter_plan_mode(const ToolInvocation& invocation);
  Json leave_plan_mode(const ToolInvocation& invocation, const Json& plan);

  Stages& stages_;
  RuleParser rule_parser_;
  Policy policy_;
  Approvals approvals_;
  std::optional<std::string> sandbox_problem_;
  Person* person_;
  bool was_planning_;
  bool is_inherited_ = false;
  Json denied_ = Json::array();
};

/// What `Gate::report` gives, for a command that starts no stage.
Report permissions_report(const Settings& settings, const Toolbox& tools);

}  // namespace raider
