#include "policy/advice.h"

#include "common/os/paths.h"
#include "common/shell/command_pattern.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

constexpr std::size_t max_shown_rule = 200;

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

}  // namespace

std::optional<Rule> suggest_rule(const Policy& policy, const RuleParser& rule_parser,
                                 const PolicyCall& call) {
  Policy wider = policy;
  try {
    wider.rules.push_back(rule_parser.parse({Rule::Kind::allow, rule_text(policy, call), "session"},
                                            Rule::Life::session));
  } catch (const Error&) {
    return std::nullopt;
  }
  if (!decide(wider, call).allows()) return std::nullopt;
  return wider.rules.back();
}

std::string way_out(const Policy& policy, const PolicyCall& call, const Decision& decision,
                    const std::optional<Rule>& suggested) {
  if (decision.by == "worktree") return "leaving the worktree would allow it";
  if (decision.by == "hook") return "";
  if (decision.rule && decision.rule->kind == Rule::Kind::deny)
    return "no mode allows it while that rule stands";
  if (policy.is_read_only && decision.verdict == Decision::Verdict::deny &&
      call.tool.effect != Effect::read)
    return "";
  if (decision.verdict == Decision::Verdict::deny &&
      (policy.mode != Mode::plan || call.tool.effect == Effect::read))
    return "permissions.additional_directories or a wider --root would allow it";

  std::vector<std::string> ways;
  if (suggested && suggested->text.size() <= max_shown_rule)
    ways.push_back("--allow " + shell_quote(suggested->text));
  if (decision.verdict == Decision::Verdict::deny) ways.emplace_back("leaving plan mode");
  Policy laxer = policy;
  for (const Mode mode : {Mode::accept_edits, Mode::automatic, Mode::bypass}) {
    laxer.mode = mode;
    if (mode <= policy.mode || !decide(laxer, call).allows()) continue;
    ways.push_back(fmt::format("--permission-mode {}", name_of(mode)));
    break;
  }
  return ways.empty() ? "" : join(ways, " or ") + " would allow it";
}

}  // namespace raider
