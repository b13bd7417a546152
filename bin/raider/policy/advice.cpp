#include "policy/advice.h"

#include "common/os/paths.h"
#include "common/shell/command_pattern.h"
#include "common/shell/command_prefix.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "policy/match.h"

namespace raider {
namespace {

constexpr std::size_t max_shown_rule = 210;
constexpr std::size_t max_suggested = 5;

/// Empty where the name of the folder would act as a wildcard, or the folder is all there is.
std::string path_specifier(const Policy& policy, const PolicyCall& call) {
  const bool is_secret = !call.secrets.empty();
  const std::string& real = is_secret ? call.secrets.front() : call.paths.front().real;
  const bool writes = call.tool.effect == Effect::write;
  const std::string place = writes && !is_secret && parent_of(real) != "/" ? parent_of(real) : real;
  std::string text = is_within(place, policy.root) ? relative_to(place, policy.root) : "/" + place;
  if (place == "/" || text.find_first_of("*?") != std::string::npos) return "";
  if (is_secret) return text.starts_with('/') ? text : "./" + text;
  if (text.starts_with('~')) text = "./" + text;
  return (text == "." ? "" : text) + "/**";
}

std::string rule_text(const Policy& policy, const PolicyCall& call) {
  const Tool& tool = call.tool;
  std::string name = claude_name_of(tool);
  // A tool of the user's own keeps its name, so that the rule is about it alone.
  const bool is_ours = name != tool.name;
  switch (specifier_kind_of(tool)) {
    case SpecifierKind::command:
      return fmt::format("{}({})", name, CommandPattern::escape(trim(call.command)));
    case SpecifierKind::host: return fmt::format("{}(domain:{})", name, call.host);
    case SpecifierKind::subject:
      return fmt::format("{}({})", name, CommandPattern::escape(call.subject));
    case SpecifierKind::path:
      if (call.paths.empty()) return name;
      if (is_ours && tool.effect == Effect::write) name = "Edit";
      if (is_ours && tool.effect == Effect::read) name = "Read";
      return fmt::format("{}({})", name, path_specifier(policy, call));
    default: return name;
  }
}

using Texts = std::vector<std::string>;

/// Returns a rule for each part that has none and does more than read.
Texts prefix_rules(const Policy& policy, const PolicyCall& call) {
  Texts rules;
  for (const std::size_t i : uncovered_parts(policy, call)) {
    if (i < call.reads.size() && call.reads[i]) continue;
    const std::string prefix = prefix_to_allow(call.script.commands[i]);
    if (prefix.empty() || rules.size() == max_suggested) return {};
    const std::string rule = fmt::format("{}({}:*)", claude_name_of(call.tool), prefix);
    if (!is_among(rule, rules)) rules.push_back(rule);
  }
  return rules;
}

/// Returns what people mostly mean by "always": all edits, all reading, or a program with any
/// arguments.
Texts wide_rules(const Policy& policy, const PolicyCall& call) {
  const Tool& tool = call.tool;
  if (specifier_kind_of(tool) == SpecifierKind::command)
    return only_reads(policy, call) ? Texts{std::string(read_only_commands)}
                                    : prefix_rules(policy, call);
  const bool is_edit = tool.effect == Effect::write && tool.program.empty() && !call.paths.empty();
  return is_edit ? Texts{"Edit(./**)"} : Texts{};
}

}  // namespace

std::vector<Rule> suggest_rules(const Policy& policy, const RuleParser& rule_parser,
                                const PolicyCall& call) {
  for (const Texts& texts : {wide_rules(policy, call), Texts{rule_text(policy, call)}}) {
    std::vector<Rule> rules;
    try {
      for (const std::string& text : texts)
        rules.push_back(
            rule_parser.parse({Rule::Kind::allow, text, "session"}, Rule::Life::session));
    } catch (const Error&) {
      continue;
    }
    Policy wider = policy;
    wider.rules.insert(wider.rules.end(), rules.begin(), rules.end());
    if (!rules.empty() && decide(wider, call).allows()) return rules;
  }
  return {};
}

void add_suggestions(Json& record, const std::vector<Rule>& suggested) {
  Texts texts;
  for (const Rule& rule : suggested) texts.push_back(rule.text);
  if (texts.size() == 1) record.set("suggested_rule", texts.front());
  record.set_if_any("suggested_rules", texts);
}

std::string way_out(const Policy& policy, const PolicyCall& call, const Decision& decision,
                    const std::vector<Rule>& suggested) {
  if (decision.by == "worktree") return "leaving the worktree would allow it";
  if (decision.by == "hook") return "";
  if (!call.why_outside.empty() && policy.sandbox != Sandbox::off && !decision.rule)
    return "it can only run inside";
  if (decision.rule && decision.rule->kind == Rule::Kind::deny)
    return "no mode allows it while that rule stands";
  if (policy.is_read_only && decision.verdict == Decision::Verdict::deny &&
      call.tool.effect != Effect::read)
    return "";
  if (decision.verdict == Decision::Verdict::deny &&
      (policy.mode != Mode::plan || call.tool.effect == Effect::read))
    return "permissions.additional_directories or a wider --root would allow it";

  std::vector<std::string> ways;
  Texts flags;
  for (const Rule& rule : suggested) flags.push_back("--allow " + shell_quote(rule.text));
  if (const std::string all = join(flags, " "); !all.empty() && all.size() <= max_shown_rule)
    ways.push_back(all);
  if (decision.verdict == Decision::Verdict::deny) ways.emplace_back("leaving plan mode");
  Policy laxer = policy;
  for (const Mode mode : {Mode::accept_edits, Mode::automatic, Mode::sandboxed, Mode::bypass}) {
    laxer.mode = mode;
    if (mode <= policy.mode || !decide(laxer, call).allows()) continue;
    ways.push_back(fmt::format("--permission-mode {}", name_of(mode)));
    break;
  }
  return ways.empty() ? "" : join(ways, " or ") + " would allow it";
}

}  // namespace raider
