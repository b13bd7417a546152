#include "policy/match.h"

#include <algorithm>
#include <numeric>

#include "common/os/paths.h"
#include "common/text/text.h"
#include "policy/secrets.h"

namespace raider {
namespace {

using Kind = Rule::Kind;

/// In a rule only `*` and `?` are special.
std::string with_wildcards_only(std::string_view pattern) {
  std::string glob;
  for (const char c : pattern)
    glob += c == '*' || c == '?' ? std::string(1, c) : Glob::escape({&c, 1});
  return glob;
}

std::string anchored(const Policy& policy, const std::string& root, std::string pattern) {
  std::string anchor = root;
  if (const std::size_t last = pattern.find_last_not_of('/'); last != std::string::npos)
    pattern.resize(last + 1);
  if (pattern.starts_with("//")) {
    anchor = "/";
  } else if (pattern == "~" || pattern.starts_with("~/")) {
    anchor = policy.home;
    pattern.erase(0, 1);
  } else if (!contains(pattern, "/") && pattern != "." && pattern != "..") {
    pattern = "**/" + pattern;
  }
  if (anchor.empty()) return "";
  std::string glob = normal_path(Glob::escape(anchor) + "/" + pattern);
  while (glob.ends_with("/**")) glob = parent_of(glob);
  return glob.starts_with("//") ? glob.substr(1) : glob;
}

bool fits_host(const std::string& pattern, const std::string& host) {
  return pattern.starts_with("*.") ? host.ends_with(pattern.substr(1)) : host == pattern;
}

using Rules = std::vector<const Rule*>;

template <class Test>
const Rule* first(const Rules& rules, const Test& test) {
  const auto found = std::ranges::find_if(rules, [&](const Rule* rule) { return test(*rule); });
  return found == rules.end() ? nullptr : *found;
}

/// The last of the rules that it takes to cover all parts; null if they do not.
template <class Part, class Compile>
const Rule* for_each_part(const Rules& rules, std::vector<Part> parts, const Compile& compile) {
  if (parts.empty()) return nullptr;
  return first(rules, [&](const Rule& rule) {
    const auto pattern = compile(rule);
    std::erase_if(parts, [&](const Part& part) { return pattern.covers(part); });
    return parts.empty();
  });
}

using Indices = std::vector<std::size_t>;

Indices all_parts(const PolicyCall& call) {
  Indices parts(call.script.commands.size());
  std::iota(parts.begin(), parts.end(), 0);
  return parts;
}

/// Takes out the parts that the rules cover, and returns the last rule that covered any.
const Rule* take_covered(const Policy& policy, const PolicyCall& call, Indices& parts) {
  const Rule* last = nullptr;
  for (const Rule& rule : policy.rules) {
    if (rule.kind != Kind::allow || rule.specifier_kind != SpecifierKind::command ||
        !rule.applies_to(call.tool))
      continue;
    const CommandPattern pattern(rule.specifier);
    if (pattern.is_exact() && rule.is_answer()) continue;
    if (std::erase_if(parts, [&](auto i) { return pattern.covers(call.script.commands[i]); }) > 0)
      last = &rule;
  }
  return last;
}

std::optional<CommandReads> reads_of(const PolicyCall& call, const Indices& parts) {
  CommandReads all;
  for (const std::size_t i : parts) {
    const CommandReads* reads = i < call.reads.size() && call.reads[i] ? &*call.reads[i] : nullptr;
    if (reads == nullptr) return std::nullopt;
    std::ranges::copy(reads->paths, std::back_inserter(all.paths));
    std::ranges::copy(reads->trees, std::back_inserter(all.trees));
    std::ranges::copy(reads->secrets, std::back_inserter(all.secrets));
  }
  return all;
}

/// Tells whether a deny or ask rule for reading is about one of these files, or may be.
bool restricts(const Policy& policy, const CommandReads& reads) {
  return std::ranges::any_of(policy.rules, [&](const Rule& rule) {
    if (rule.kind == Kind::allow || !is_among("Read", rule.names)) return false;
    if (rule.specifier.empty()) return true;
    const PathPattern pattern(globs_of(policy, rule));
    return pattern.catches(reads.paths) ||
           std::ranges::any_of(reads.trees,
                               [&](const CallPath& tree) { return pattern.may_match_below(tree); });
  });
}

bool only_read(const Policy& policy, const PolicyCall& call, const Indices& parts) {
  const auto is_inside = [&](const CallPath& path) { return policy.holds(path.real); };
  std::optional<CommandReads> reads = reads_of(call, parts);
  if (!reads) return false;
  reads->paths.push_back({call.directory, call.directory});
  return std::ranges::all_of(reads->paths, is_inside) && !restricts(policy, *reads) &&
         first_unlifted(policy, call.tool, reads->secrets).empty();
}

const Rule* allowing_command(const Policy& policy, const Rules& rules, const PolicyCall& call) {
  if (!call.script.opaque.empty() || !policy.holds(call.directory)) return nullptr;
  // What the person said yes to is one whole command in one place, and no part of another.
  const Rule* whole = first(rules, [&](const Rule& rule) {
    const CommandPattern pattern(rule.specifier);
    return pattern.is_exact() && pattern.matches(trim(call.command)) &&
           (!rule.is_answer() || call.directory == policy.root);
  });
  if (whole != nullptr) return whole;
  Indices rest = all_parts(call);
  if (const Rule* covering = take_covered(policy, call, rest))
    return rest.empty() || only_read(policy, call, rest) ? covering : nullptr;
  const auto reading = std::ranges::find(policy.rules, read_only_commands, &Rule::text);
  return reading != policy.rules.end() && only_reads(policy, call) ? &*reading : nullptr;
}

}  // namespace

PathPattern::PathPattern(const std::vector<std::string>& globs) {
  for (const std::string& glob : globs) globs_.emplace_back(glob);
}

bool PathPattern::covers(std::string_view path) const {
  const auto matches = [&](std::string_view text) {
    return std::ranges::any_of(globs_, [&](const Glob& glob) { return glob.matches(text); });
  };
  for (; path.size() > 1 && path[0] == '/'; path = path.substr(0, path.rfind('/')))
    if (matches(path)) return true;
  return matches("/");
}

bool PathPattern::catches(const std::vector<CallPath>& paths) const {
  return std::ranges::any_of(paths, [&](const CallPath& path) {
    return covers(path.named) || (path.real != path.named && covers(path.real));
  });
}

bool PathPattern::may_match_below(const CallPath& folder) const {
  return std::ranges::any_of(globs_, [&](const Glob& glob) {
    return glob.could_match_from(join_path(folder.named, "")) ||
           glob.could_match_from(join_path(folder.real, ""));
  });
}

std::vector<std::string> globs_of(const Policy& policy, const Rule& rule) {
  std::vector<std::string> globs;
  const auto add = [&](const std::string& root, const std::string& pattern) {
    std::string glob = anchored(policy, root, pattern);
    if (!glob.empty() && !is_among(glob, globs)) globs.push_back(std::move(glob));
  };
  add(policy.root, with_wildcards_only(rule.specifier));
  if (rule.kind == Kind::allow) return globs;
  // Whoever denies `*.{pem,key}` means both, and in a worktree also the project's own files.
  std::vector<std::string> roots{policy.root, policy.project};
  if (!rule.folder.empty()) {
    roots.push_back(rule.folder);
    // A worktree has that folder too, as far above its root.
    if (const std::string below = relative_to(policy.project, rule.folder);
        policy.root.ends_with('/' + below))
      roots.push_back(policy.root.substr(0, policy.root.size() - below.size() - 1));
  }
  // `/etc/**` starts at the root, but whoever denies it may well mean the top of the file system.
  if (rule.specifier.starts_with('/') &&
      !PathPattern({anchored(policy, "/", rule.specifier)}).covers(policy.root))
    roots.emplace_back("/");
  for (const std::string& root : roots) {
    add(root, with_wildcards_only(rule.specifier));
    add(root, rule.specifier);
  }
  return globs;
}

Match catches(const Policy& policy, const Rule& rule, const PolicyCall& call) {
  const auto match_if = [](bool matches) { return matches ? Match::yes : Match::no; };
  if (!rule.applies_to(call.tool)) return Match::no;
  if (rule.specifier.empty()) return Match::yes;
  switch (rule.specifier_kind) {
    case SpecifierKind::command: {
      const CommandPattern pattern(rule.specifier);
      return pattern.matches(trim(call.command)) ? Match::yes : pattern.catches(call.invocations);
    }
    case SpecifierKind::host:
      return call.host.empty() ? Match::perhaps : match_if(fits_host(rule.specifier, call.host));
    case SpecifierKind::subject:
      return match_if(CommandPattern(lower_case(rule.specifier)).matches(lower_case(call.subject)));
    default: return match_if(PathPattern(globs_of(policy, rule)).catches(call.paths));
  }
}

const Rule* allowing_rule(const Policy& policy, const PolicyCall& call) {
  Rules rules;
  for (const Rule& rule : policy.rules) {
    if (rule.kind != Kind::allow || !rule.applies_to(call.tool)) continue;
    if (rule.specifier.empty()) return &rule;
    if (rule.specifier_kind == specifier_kind_of(call.tool)) rules.push_back(&rule);
  }
  switch (specifier_kind_of(call.tool)) {
    case SpecifierKind::command: return allowing_command(policy, rules, call);
    case SpecifierKind::host:
      return first(rules, [&](const Rule& rule) { return fits_host(rule.specifier, call.host); });
    case SpecifierKind::subject:
      return first(rules, [&](const Rule& rule) {
        return CommandPattern(rule.specifier).matches(call.subject);
      });
    default: {
      std::vector<std::string> forms;
      for (const CallPath& path : call.paths) forms.insert(forms.end(), {path.named, path.real});
      return for_each_part(rules, forms,
                           [&](const Rule& rule) { return PathPattern(globs_of(policy, rule)); });
    }
  }
}

Indices uncovered_parts(const Policy& policy, const PolicyCall& call) {
  Indices parts = all_parts(call);
  take_covered(policy, call, parts);
  return parts;
}

std::optional<CommandReads> reads_of(const PolicyCall& call) {
  return call.reads.empty() ? std::nullopt : reads_of(call, all_parts(call));
}

bool only_reads(const Policy& policy, const PolicyCall& call) {
  return !call.reads.empty() && only_read(policy, call, all_parts(call));
}

}  // namespace raider
