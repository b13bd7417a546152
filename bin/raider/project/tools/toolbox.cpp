#include "project/tools/toolbox.h"

#include <algorithm>
#include <set>

#include "common/text/text.h"
#include "project/tools/deferred_tools.h"
#include "project/tools/discovery.h"

namespace raider {

Toolbox Toolbox::discover(const Options& options, const Settings& settings) {
  Toolbox box;
  box.known_ = discover_tools(settings);
  box.only_ = options.only_tools;
  for (const std::string& name : box.only_.value_or(std::vector<std::string>{})) {
    const auto fits = [&](const Tool& tool) { return tool.is_named(name); };
    if (!contains(name, "mcp_") && std::ranges::none_of(box.known_, fits))
      throw UsageError("unknown tool '{}' in --tools\nhint: 'raider tool' lists them", name);
  }
  return box;
}

Toolbox Toolbox::inherited(const Json& state, const std::vector<std::string>& offered) {
  Toolbox box;
  box.servers_ = state["servers"];
  for (const Json& row : state["tools"].items()) {
    Tool& tool = box.known_.emplace_back(Tool::from_description(row["description"]));
    tool.claude = row["claude"];
    tool.role = row["role"].text();
    tool.program = row["program"].text();
    tool.server = row["server"].text();
    tool.source = row["source"].text();
    if (is_among(tool.name, offered)) box.offered_.push_back(tool);
  }
  return box;
}

Json Toolbox::state_for_subagent() const {
  Json rows = Json::array();
  for (const Tool& tool : known_)
    rows.push(Json::object({{"description", tool.described},
                            {"claude", tool.claude},
                            {"role", tool.role},
                            {"program", tool.program},
                            {"server", tool.server},
                            {"source", tool.source}}));
  return Json::object({{"tools", rows}, {"servers", servers_}});
}

void Toolbox::select(const std::vector<std::string>& groups, const std::vector<Tool>& remote) {
  std::erase_if(known_, [](const Tool& tool) { return !tool.server.empty(); });
  std::set<std::string> taken;
  for (const Tool& tool : known_) taken.insert(tool.name);
  for (const Tool& tool : remote)
    if (!taken.contains(tool.name)) known_.push_back(tool);
  offered_.clear();
  for (const Tool& tool : known_) {
    const auto names_it = [&](const std::string& name) { return tool.is_named(name); };
    if (only_ ? std::ranges::any_of(*only_, names_it)
              : tool.group.empty() || is_among(tool.group, groups))
      offered_.push_back(tool);
  }
}

void Toolbox::defer_excess() {
  const auto stands_in = [](const Tool& tool) { return tool.group == deferred_group; };
  std::erase_if(offered_, stands_in);
  defers_ = exceeds_tool_budget(offered_);
  if (!defers_) return;
  std::ranges::copy_if(known_, std::back_inserter(offered_), stands_in);
  extend_description("find_tools", deferred_tools_summary(offered_));
}

Toolbox Toolbox::with_all() const {
  std::vector<std::string> groups;
  groups.reserve(known_.size());
  for (const Tool& tool : known_) groups.push_back(tool.group);
  Toolbox box = *this;
  box.select(groups);
  return box;
}

void Toolbox::extend_description(std::string_view role, const std::string& text) {
  if (const auto tool = std::ranges::find(offered_, role, &Tool::role); tool != offered_.end())
    tool->description = tool->described["description"].text() + text;
}

const Tool* Toolbox::find(std::string_view name) const {
  const auto found = std::ranges::find(offered_, name, &Tool::name);
  return found == offered_.end() ? nullptr : &*found;
}

const Tool* with_role(const std::vector<Tool>& tools, std::string_view role) {
  const auto found = std::ranges::find(tools, role, &Tool::role);
  return found == tools.end() ? nullptr : &*found;
}

bool Toolbox::is_deferred(const Tool& tool) const { return defers_ && is_deferrable(tool); }

bool Toolbox::is_sent(const Tool& tool) const {
  if (is_deferred(tool)) return false;
  if (only_) return true;
  if (is_among(tool.group, audience_.needless_groups) ||
      is_among(tool.name, audience_.needless_tools))
    return false;
  // The user's own tools are there on purpose, and these groups only where the run needs them.
  return !audience_.has_small_window || tool.described.has("core") || !tool.program.empty() ||
         !tool.server.empty() ||
         is_among(tool.group, {"skill", "planning", "hall", deferred_group});
}

Json Toolbox::for_model() const {
  std::vector<const Tool*> sent;
  for (const Tool& tool : offered_)
    if (is_sent(tool)) sent.push_back(&tool);
  // A small model favours the last tools, and seldom gets from looking to changing a file.
  if (audience_.has_small_window)
    std::ranges::stable_sort(sent, {}, [](const Tool* tool) {
      return std::pair(tool->effect == Effect::write, tool->effect != Effect::read);
    });
  Json offers = Json::array();
  for (const Tool* tool : sent) offers.push(tool->for_model(audience_.has_small_window));
  return offers;
}

std::vector<std::string> Toolbox::names() const {
  std::vector<std::string> names;
  for (const Tool& tool : offered_)
    if (is_sent(tool)) names.push_back(tool.name);
  return names;
}

std::vector<std::string> Toolbox::deferred_names() const {
  std::vector<std::string> names;
  for (const Tool& tool : offered_)
    if (is_deferred(tool)) names.push_back(tool.name);
  return names;
}

std::string Toolbox::server_instructions() const {
  std::string text;
  for (const Json& server : servers_.items()) {
    // A server without tools is reached through the tools that serve all.
    const std::string owner = server["tools"].integer() > 0 ? server["id"].text() : "*";
    if (server.has("instructions") && std::ranges::count(offered_, owner, &Tool::server) > 0)
      text += fmt::format("\n---\nThe MCP server '{}' says about its use:\n{}", server["id"].text(),
                          server["instructions"].text());
  }
  return text;
}

}  // namespace raider
