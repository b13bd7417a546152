#include "config/key_table.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "common/os/error.h"
#include "common/raider/engine_options.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

using Shape = KeyFacts::Shape;
using Scope = KeyFacts::Scope;
using Use = KeyFacts::Use;

constexpr auto own_keys = std::to_array<KeyFacts>({
    {"engine", Shape::text, Use::raider},
    {"claude", Shape::flag, Use::raider},
    {"perl", Shape::flag, Use::raider},
    {"packs", Shape::names, Use::raider},
    {"skills", Shape::skills, Use::raider},
    {"detect", Shape::detect, Use::raider},
    {"no_detect", Shape::names, Use::raider},
    {"agent_models", Shape::map, Use::raider},
    {"max_agent_depth", Shape::count, Use::raider},
    {"max_concurrent_agents", Shape::count, Use::raider},
    {"history", Shape::text, Use::raider},
    {"worktree_base_ref", Shape::text, Use::raider},
    {"web_fetch_model", Shape::text, Use::raider},
    {"preferred_lib_target", Shape::text, Use::raider},

    {"permissions", Shape::map, Use::guard, Scope::top_level},
    {"permissions.allow", Shape::items, Use::raider, Scope::top_level},
    {"permissions.ask", Shape::items, Use::guard, Scope::top_level},
    {"permissions.deny", Shape::items, Use::guard, Scope::top_level},
    {"permissions.additional_directories", Shape::items, Use::raider, Scope::top_level},
    {"permissions.default_mode", Shape::mode, Use::raider, Scope::top_level},
    {"sandbox", Shape::sandbox, Use::guard, Scope::top_level},
    {"hooks", Shape::map, Use::guard, Scope::top_level},
    {"mcp", Shape::members, Use::raider, Scope::top_level},
    {"env", Shape::members, Use::raider, Scope::top_level},

    {"project_tools", Shape::members, Use::raider, Scope::home_top_level},
    {"providers", Shape::map, Use::raider, Scope::home_top_level},
    {"mcp_approvals", Shape::members, Use::raider, Scope::home_top_level},
    {"pass_env", Shape::names, Use::raider, Scope::home_top_level},

    {"disableAllHooks", Shape::flag, Use::raider, Scope::claude_settings},
    {"disableSkillShellExecution", Shape::flag, Use::guard, Scope::claude_settings},
    {"disabledMcpjsonServers", Shape::items, Use::raider, Scope::claude_settings},
    {"enabledPlugins", Shape::members, Use::raider, Scope::claude_settings},
    {"worktree.baseRef", Shape::text, Use::raider, Scope::claude_settings},
});

/// The driver's own keys, then the engine's options.
const std::vector<KeyFacts>& table() {
  static const std::vector<KeyFacts> keys = [] {
    // In the order of EngineOption::Type.
    constexpr std::array shapes{Shape::any, Shape::text, Shape::flag, Shape::number};
    std::vector<KeyFacts> all(own_keys.begin(), own_keys.end());
    for (const EngineOption& option : engine_option_table())
      all.push_back({option.name, shapes.at(static_cast<std::size_t>(option.type())),
                     option.needs_trust ? Use::engine_if_trusted : Use::engine});
    return all;
  }();
  return keys;
}

std::optional<bool> as_flag(const Json& value) {
  if (value.is_flag()) return value.flag();
  if (value.is_number()) return value.number() != 0;
  return value.is_string() ? parse_flag(value.text()) : std::nullopt;
}

Json as_text(const Json& value, std::string_view expected) {
  if (value.is_number() || value.is_flag()) return value.dump();
  if (!value.is_string() || value.text().find('\0') != std::string::npos)
    throw Error("must be {}", expected);
  return value;
}

Json as_list(const Json& value, bool cuts_at_commas) {
  Json list = Json::array();
  for (const Json& item : value.is_array() ? value.items() : std::vector{value}) {
    if (item.is_null()) continue;
    const std::string text = as_text(item, "a list of strings").text();
    for (const std::string& piece : cuts_at_commas ? split(text, ',') : std::vector{text})
      if (!trim(piece).empty()) list.push(trim(piece));
  }
  return list;
}

Json as_skills(const Json& value) {
  if (value.is_object() && !value.has("path")) throw Error("needs a 'path' in a mapping");
  if (value.is_object() && value.has("type") &&
      !is_among(value["type"].text(), {"dir", "claude", "file"}))
    throw Error("takes the type dir, claude or file");
  if (value.is_object()) return Json::array({value});
  if (!value.is_array()) return as_list(value, false);
  Json list = Json::array();
  for (const Json& item : value.items())
    for (const Json& source : as_skills(item).items()) list.push(source);
  return list;
}

Json as_sandbox(const Json& value) {
  if (sandbox_named(value.text())) return value;
  if (const auto flag = as_flag(value)) return name_of(*flag ? Sandbox::roots : Sandbox::off);
  throw Error("must be on, off or read-only");
}

std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector<std::size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : one) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1,
                                                 diagonal + (letter == other[i - 1] ? 0 : 1)}));
  }
  return row.back();
}

}  // namespace

bool KeyFacts::adds_up() const {
  return shape == Shape::items || name == "skills" || name == "hooks";
}

const KeyFacts* facts_of(std::string_view key) {
  const auto found = std::ranges::find(table(), key, &KeyFacts::name);
  return found == table().end() ? nullptr : &*found;
}

std::vector<std::string> key_names() {
  std::vector<std::string> names;
  for (const KeyFacts& facts : table())
    if (facts.scope != Scope::claude_settings) names.emplace_back(facts.name);
  return names;
}

Json shaped(const Json& value, Shape shape) {
  switch (shape) {
    case Shape::any: return value;
    case Shape::text:
    case Shape::mode: return as_text(value, "text");
    case Shape::detect:
      if (value.is_object()) return value;
      [[fallthrough]];
    case Shape::flag:
      if (const auto flag = as_flag(value)) return *flag;
      throw Error("must be true or false");
    case Shape::number:
      if (const Json number = Json::try_parse(value.text()).value_or(value); number.is_number())
        return number;
      throw Error("must be a number");
    case Shape::count: {
      const std::int64_t count = parse_integer(value.text()).value_or(value.integer(-1));
      if (count < 0) throw Error("must be a whole number");
      return count;
    }
    case Shape::names:
    case Shape::items: return as_list(value, shape == Shape::names);
    case Shape::skills: return as_skills(value);
    case Shape::sandbox: return as_sandbox(value);
    case Shape::map:
    case Shape::members: break;
  }
  if (!value.is_object()) throw Error("must be a mapping");
  return value;
}

std::string hint_for_typo(std::string_view word, const std::vector<std::string>& names) {
  const std::string typed = lower_case(word.substr(0, 64));
  std::size_t nearest = typed.size() < 5 ? 2 : 3;
  std::string hint;
  for (const std::string& name : names) {
    const std::size_t distance = edit_distance(typed, name);
    if (distance >= nearest) continue;
    nearest = distance;
    hint = fmt::format("\nhint: did you mean '{}'?", name);
  }
  return hint;
}

}  // namespace raider
