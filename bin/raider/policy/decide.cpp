#include "policy/decide.h"

#include <algorithm>

#include "common/os/paths.h"
#include "common/text/text.h"
#include "policy/match.h"
#include "policy/secrets.h"

namespace raider {
namespace {

using enum Decision::Verdict;
using Step = std::optional<Decision>;

bool changes_things(Effect effect) {
  return effect == Effect::write || effect == Effect::code || effect == Effect::message;
}

bool is_guarded(const Policy& policy, const PolicyCall& call, const CallPath& path) {
  for (const std::string& form : {path.named, path.real})
    if (has_guarded_name(relative_to(form, policy.root))) return true;
  return std::ranges::any_of(call.guarded,
                             [&](const std::string& real) { return is_within(path.real, real); });
}

Step leaves_worktree(const Policy& policy, const PolicyCall& call) {
  if (!policy.is_in_worktree() || call.tool.effect != Effect::write) return std::nullopt;
  for (const CallPath& path : call.paths)
    if (is_within(path.real, policy.repository) && !is_within(path.real, policy.root))
      return Decision{deny, "worktree",
                      fmt::format("'{}' is in the main checkout, and this run works in '{}'",
                                  path.real, policy.root)};
  return std::nullopt;
}

Step meets_rule(const Policy& policy, const PolicyCall& call, Rule::Kind kind, Match match,
                Decision::Verdict verdict) {
  for (const Rule& rule : policy.rules) {
    if (rule.kind != kind || catches(policy, rule, call) != match) continue;
    const std::string reason =
        match == Match::yes
            ? "it meets " + rule.title()
            : fmt::format("it is not clear whether it meets {}: write the {} out plainly",
                          rule.title(),
                          rule.specifier_kind == SpecifierKind::host ? "URL" : "command");
    return Decision{verdict, "rule", reason, rule, true};
  }
  return std::nullopt;
}

/// Whether it is a file in which a tool keeps all of an output that the model saw a part of.
bool is_kept_output(const std::string& real_path) {
  const std::string folder = parent_of(real_path);
  return name_of(real_path).starts_with("output-") && name_of(folder) == "process" &&
         name_of(parent_of(folder)).starts_with("raider-state-");
}

Step leaves_roots(const Policy& policy, const PolicyCall& call) {
  if (call.tool.effect != Effect::read && call.tool.effect != Effect::write) return std::nullopt;
  const bool reads = call.tool.effect == Effect::read;
  for (const CallPath& path : call.paths)
    if (!policy.holds(path.real) && (!reads || !is_kept_output(path.real)))
      return Decision{policy.asks_outside || reads ? ask : deny, "mode",
                      fmt::format("'{}' is outside the root", path.real)};
  return std::nullopt;
}

Step writes_settings(const Policy& policy, const PolicyCall& call) {
  if (call.tool.effect != Effect::write) return std::nullopt;
  for (const CallPath& path : call.paths)
    if (is_guarded(policy, call, path))
      return Decision{.verdict = ask,
                      .reason = fmt::format("a change to '{}' could grant rights or plant a hook",
                                            relative_to(path.named, policy.root)),
                      .is_firm = true};
  return std::nullopt;
}

Step meets_secret(const Policy& policy, const PolicyCall& call, const Rule* allowing) {
  const std::string path = first_unlifted(policy, call.tool, call.secrets);
  // A rule that spells out the whole command names the file, too.
  const bool is_spelled_out = allowing != nullptr && !allowing->specifier.empty() &&
                              allowing->specifier_kind == SpecifierKind::command &&
                              CommandPattern(allowing->specifier).is_exact();
  if (path.empty() || is_spelled_out) return std::nullopt;
  return Decision{ask, "secret",
                  fmt::format("'{}' may hold secrets", relative_to(path, policy.root))};
}

Step leaves_sandbox(const Policy& policy, const PolicyCall& call) {
  if (call.why_outside.empty()) return std::nullopt;
  if (policy.sandbox != Sandbox::off)
    return Decision{deny, "mode", "no command may leave the sandbox of this run"};
  if (policy.mode != Mode::sandboxed) return std::nullopt;
  // No rule lifts this, since commands inside can change what an allowed command would do.
  return Decision{.verdict = ask,
                  .reason = "it would run outside the sandbox: " + one_line(call.why_outside, 300),
                  .is_firm = true,
                  .leaves_sandbox = true};
}

std::string what_it_does(const Policy& policy, const PolicyCall& call) {
  const std::string& name = call.tool.name;
  if (!call.tool.server.empty())
    return fmt::format("it is a tool of the MCP server '{}', and may do anything",
                       call.tool.server);
  if (call.tool.effect == Effect::write) return name + " changes files";
  if (call.tool.effect == Effect::network) return name + " uses the network";
  if (call.tool.effect == Effect::message) return name + " sends a message";
  if (!call.script.opaque.empty())
    return fmt::format("the command has {}, which no narrow rule covers", call.script.opaque);
  if (!call.directory.empty() && !policy.holds(call.directory))
    return fmt::format("{} would run in '{}', outside the root", name, call.directory);
  const std::optional<CommandReads> reads = reads_of(call);
  if (const std::string path = reads ? first_unlifted(policy, call.tool, reads->secrets) : "";
      !path.empty())
    return fmt::format("the command may show '{}', which may hold secrets",
                       relative_to(path, policy.root));
  if (reads && !only_reads(policy, call))
    return "the command may read outside the root, or what a Read rule restricts";
  if (reads) return "the command only reads, but this mode asks before any";
  return call.command.empty() ? name + " runs a program" : "a command can do whatever you can";
}

Decision by_mode(const Policy& policy, const PolicyCall& call) {
  const Effect effect = call.tool.effect;
  if (effect == Effect::none || effect == Effect::read)
    return {.reason = call.tool.name + " changes nothing"};
  if (effect == Effect::write && policy.mode >= Mode::accept_edits)
    return {.reason = fmt::format("{} mode allows edits in the roots", name_of(policy.mode))};
  if (effect == Effect::code && policy.mode == Mode::sandboxed)
    return {.reason = "it runs in the sandbox"};
  if ((policy.mode == Mode::automatic || policy.mode == Mode::plan) && only_reads(policy, call))
    return {.reason = "the command only reads", .is_read_only_command = true};
  return {ask, "mode", what_it_does(policy, call)};
}

Decision decide_as_caller(const Policy& policy, const PolicyCall& call) {
  using Kind = Rule::Kind;
  const bool changes = changes_things(call.tool.effect);
  if (const Step step = leaves_worktree(policy, call)) return *step;
  if (const Step step = meets_rule(policy, call, Kind::deny, Match::yes, deny)) return *step;
  const Step leaving = leaves_sandbox(policy, call);
  if (leaving && leaving->verdict == deny) return *leaving;

  if (policy.mode == Mode::bypass) {
    return meets_rule(policy, call, Kind::deny, Match::perhaps, deny)
        .value_or(Decision{.reason = "bypassPermissions allows what no deny rule names"});
  }
  if (policy.mode == Mode::plan && changes && !only_reads(policy, call))
    return {deny, "mode", "plan mode only reads"};
  const Step outside = leaves_roots(policy, call);
  if (outside && outside->verdict == deny) return *outside;

  if (leaving) return *leaving;
  if (const Step step = meets_rule(policy, call, Kind::deny, Match::perhaps, ask)) return *step;
  for (const Match match : {Match::yes, Match::perhaps})
    if (const Step step = meets_rule(policy, call, Kind::ask, match, ask)) return *step;
  if (const Step step = writes_settings(policy, call)) return *step;
  const Rule* rule = allowing_rule(policy, call);
  if (const Step step = meets_secret(policy, call, rule)) return *step;
  if (rule != nullptr) return {allow, "rule", "it meets " + rule->title(), *rule};
  return outside ? *outside : by_mode(policy, call);
}

}  // namespace

Decision decide(const Policy& policy, const PolicyCall& call) {
  Decision decision = decide_as_caller(policy, call);
  if (policy.mode == Mode::plan ? call.tool.effect == Effect::code
                                : decision.rule && decision.rule->text == read_only_commands &&
                                      policy.mode != Mode::sandboxed)
    decision.is_read_only_command = true;
  // Nobody can tell what a server's tool does.
  const bool is_foreign = !call.tool.server.empty() && call.tool.effect != Effect::read;
  const bool may_change = changes_things(call.tool.effect) || is_foreign;
  if (!policy.is_read_only || !may_change || decision.verdict == deny) return decision;
  if (!only_reads(policy, call)) return {deny, "mode", "this agent may only read"};
  decision.is_read_only_command = true;
  return decision;
}

}  // namespace raider
