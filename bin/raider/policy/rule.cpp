#include "policy/rule.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view mcp_prefix = "mcp__";
constexpr std::array kind_names{"allow", "ask", "deny"};

/// A name that stands for every tool of one shape.
struct Family {
  std::string_view name;
  SpecifierKind specifier_kind;
  Effect effect;
};

constexpr std::array families{
    Family{"Bash", SpecifierKind::command, Effect::code},
    Family{"Read", SpecifierKind::path, Effect::read},
    Family{"Edit", SpecifierKind::path, Effect::write},
    Family{"Write", SpecifierKind::path, Effect::write},
    Family{"MultiEdit", SpecifierKind::path, Effect::write},
    Family{"WebFetch", SpecifierKind::host, Effect::network},
};

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-';
}

/// But for case, and one letter that is missing, added, wrong or swapped.
bool is_slip_of(std::string_view written, std::string_view name) {
  std::string a = lower_case(written);
  std::string b = lower_case(name);
  if (b.size() < 4) return a == b;
  const auto same = std::ranges::mismatch(a, b).in1 - a.begin();
  a.erase(0, same);
  b.erase(0, same);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.pop_back()) a.pop_back();
  return (a.size() <= 1 && b.size() <= 1) ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

bool names_mcp_tool(std::string_view name, const Tool& tool, bool allows) {
  if (name.ends_with("__*") && name != "mcp__*") name.remove_suffix(3);
  std::string server = tool.server;
  std::ranges::replace_if(server, std::not_fn(is_name_character), '_');
  if (name.substr(mcp_prefix.size()) == server) return true;
  if (allows) return false;
  return name.ends_with('*') ? tool.name.starts_with(name.substr(0, name.size() - 1))
                             : tool.name.starts_with(std::string(name) + "__");
}

std::string host_pattern(std::string_view specifier) {
  if (!specifier.starts_with("domain:")) throw Error("its specifier must be 'domain:HOST'");
  std::string host = lower_case(trim(specifier.substr(specifier.find(':') + 1)));
  if (host.ends_with('.')) host.pop_back();
  const bool is_ipv6 = host.starts_with('[') && host.ends_with(']');
  const std::string_view name = std::string_view(host).substr(host.starts_with("*.") ? 2 : 0);
  const auto fits = [](char c) { return is_name_character(c) || c == '.'; };
  if (!is_ipv6 && (name.empty() || !std::ranges::all_of(name, fits)))
    throw Error("'{}' is neither HOST nor *.HOST", host);
  return host;
}

/// Throws an Error for the usual ways to write a rule that no call could ever meet.
void check_can_match(const Rule& rule) {
  const std::string& text = rule.specifier;
  for (auto at = text.find(')'); at != std::string::npos; at = text.find(')', at + 1)) {
    const std::size_t name = std::min(text.find_first_not_of(", ", at + 1), text.size());
    const auto end = std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(name), text.end(),
                                      is_name_character);
    if (std::isupper(text[name] & 0x7f) != 0 && end != text.end() && *end == '(')
      throw Error("it is several rules in one; give each on its own");
  }
  for (const char* key : {"command:", "path:", "file_path:"})
    if (text.starts_with(key) && text != std::string(key) + '*')
      throw Error("it can never match: leave out '{}'", key);
  if (rule.specifier_kind == SpecifierKind::command && contains(text, ":* "))
    throw Error("':*' counts only at the end; elsewhere write '*' without the colon");
  if (rule.specifier_kind != SpecifierKind::path) return;
  if (text.ends_with(":*")) throw Error("it can never match: ':*' is for commands; write '/**'");
  if (text.starts_with('"') || text.starts_with('\'') || text.starts_with('!'))
    throw Error("it can never match: a path takes no quotes and no '!'");
  if (text.starts_with("${") || text.starts_with("$HOME") || text.starts_with("$PWD") ||
      text.starts_with("$CLAUDE_"))
    throw Error("it can never match: variables are not expanded; write '~/' or './'");
}

}  // namespace

SpecifierKind specifier_kind_of(const Tool& tool) {
  if (!tool.command_argument.empty()) return SpecifierKind::command;
  if (!tool.url_argument.empty()) return SpecifierKind::host;
  if (!tool.subject_argument.empty()) return SpecifierKind::subject;
  return tool.path_arguments.empty() ? SpecifierKind::none : SpecifierKind::path;
}

std::optional<Rule::Kind> rule_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kind_names, name);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<Rule::Kind>(found - kind_names.begin());
}

std::string claude_name_of(const Tool& tool) {
  const std::vector<std::string> names = tool.claude["names"].strings();
  return names.empty() ? tool.name : names.front();
}

bool Rule::applies_to(const Tool& tool) const {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const auto* family = std::ranges::find(families, name, &Family::name);
    if (family != families.end() && family->specifier_kind == specifier_kind_of(tool) &&
        family->effect == tool.effect)
      return true;
    if (name == tool.name || is_among(name, tool.claude["names"].strings())) return true;
    return name.starts_with(mcp_prefix) && tool.name.starts_with(mcp_prefix) &&
           names_mcp_tool(name, tool, kind == Kind::allow);
  });
}

std::string Rule::title() const {
  return fmt::format("the {} rule '{}' ({})", kind_names.at(static_cast<std::size_t>(kind)), text,
                     source);
}

Json Rule::to_json() const {
  return Json::object({{"kind", kind_names.at(static_cast<std::size_t>(kind))},
                       {"rule", text},
                       {"source", source},
                       {"folder", folder},
                       {"names", names},
                       {"aspect", static_cast<int>(specifier_kind)},
                       {"specifier", specifier},
                       {"life", static_cast<int>(life)}});
}

Rule Rule::from_json(const Json& json) {
  const Kind kind = rule_kind_named(json["kind"].text()).value_or(Kind::deny);
  return {{kind, json["rule"].text(), json["source"].text(), json["folder"].text()},
          json["names"].strings(),
          static_cast<SpecifierKind>(json["aspect"].integer()),
          json["specifier"].text(),
          static_cast<Life>(json["life"].integer())};
}

RuleParser::RuleParser(const std::vector<Tool>& tools) {
  for (const Family& family : families)
    entries_.push_back({std::string(family.name), "", family.specifier_kind});
  entries_.push_back({std::string(read_only_commands), "", SpecifierKind::none});
  // These come with the first MCP server, after the rules are read.
  for (const char* name : {"list_mcp_resources", "ListMcpResourcesTool", "read_mcp_resource",
                           "ReadMcpResourceTool", "find_mcp_tools", "ToolSearch", "call_mcp_tool"})
    entries_.push_back({name, "", SpecifierKind::none});
  for (const Tool& tool : tools) {
    if (tool.name.starts_with(mcp_prefix)) continue;
    entries_.push_back({tool.name, claude_name_of(tool), specifier_kind_of(tool)});
    for (std::string& name : tool.claude["names"].strings())
      entries_.push_back({std::move(name), "", specifier_kind_of(tool)});
  }
}

const RuleParser::Entry& RuleParser::entry_for(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found != entries_.end()) return *found;
  for (const Entry& entry : entries_)
    if (is_slip_of(name, entry.name))
      throw Error("no tool is called '{}', but there is '{}'", name, entry.name);
  if (lower_case(name).starts_with("mcp_")) throw Error("an MCP tool is 'mcp__SERVER__TOOL'");
  throw UnknownTool("no tool is called '{}'", name);
}

Rule RuleParser::parse(const RuleText& text, Rule::Life life) const {
  const std::string_view whole = trim(text.text);
  const std::size_t open = whole.find('(');
  const std::string name(trim(whole.substr(0, open)));
  Rule rule{{text.kind, std::string(whole), text.source, text.folder},
            {name},
            SpecifierKind::none,
            "",
            life};
  if (open != std::string_view::npos) {
    if (!whole.ends_with(')')) throw Error("it does not end with ')'");
    rule.specifier = trim(whole.substr(open + 1, whole.size() - open - 2));
    if (rule.specifier.empty() || rule.specifier == ":*") throw Error("its specifier is empty");
  }
  const bool is_mcp = name.starts_with(mcp_prefix) && name.size() > mcp_prefix.size();
  const bool has_star = is_mcp && name.ends_with('*');
  if (name.empty() ||
      !std::all_of(name.begin(), name.end() - (has_star ? 1 : 0), is_name_character))
    throw Error("it is neither 'Name' nor 'Name(specifier)'");
  if (has_star && rule.kind == Rule::Kind::allow && (!name.ends_with("__*") || name == "mcp__*"))
    throw Error("a '*' can allow only the tools of one server, as in 'mcp__SERVER__*'");
  if (name == read_only_commands && rule.kind != Rule::Kind::allow)
    throw Error("it can only allow");
  if (!is_mcp) {
    const Entry& entry = entry_for(name);
    rule.specifier_kind = entry.specifier_kind;
    if (!entry.claude_name.empty()) rule.names.push_back(entry.claude_name);
  }
  const bool is_all = rule.specifier == "domain:*" ||
                      (rule.specifier == "*" && rule.specifier_kind != SpecifierKind::path);
  if (is_all && (rule.kind != Rule::Kind::allow || rule.specifier_kind == SpecifierKind::command))
    rule.specifier.clear();
  if (rule.specifier.empty()) return rule;
  if (rule.specifier_kind == SpecifierKind::none) throw Error("'{}' takes no specifier", name);
  if (!rule.is_answer()) check_can_match(rule);
  if (rule.specifier_kind == SpecifierKind::host) rule.specifier = host_pattern(rule.specifier);
  return rule;
}

}  // namespace raider
