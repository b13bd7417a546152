#include "roster.h"

#include <algorithm>

#include "common/json/jsonl.h"
#include "common/os/error.h"
#include "names.h"
#include "resources.h"
#include "tool_search.h"

namespace raider {
namespace {

std::vector<ServerEntry> entries_of(const Json& command) {
  std::vector<ServerEntry> entries;
  std::map<std::string, std::string> owners;
  for (const Json& server : command["servers"].items()) {
    ServerEntry& entry = entries.emplace_back(ServerEntry::from(server, command));
    const auto [owner, is_first] = owners.emplace(name_part(entry.name), entry.name);
    if (is_first || !entry.barred.empty()) continue;
    entry.barred = "invalid";
    entry.reason = fmt::format("its tools would have the names of those of '{}'", owner->second);
  }
  return entries;
}

}  // namespace

void Roster::configure(const Json& command) {
  std::vector<ServerEntry> entries = entries_of(command);
  std::list<Server> old = std::exchange(servers_, {});
  // First, since an old server may hold a port or a lock that its successor needs.
  for (Server& server : old)
    if (std::ranges::find(entries, server.entry()) == entries.end()) server.stop(true);
  for (ServerEntry& entry : entries) {
    const auto same = std::ranges::find(old, entry, &Server::entry);
    if (same == old.end())
      servers_.emplace_back(host_, emit_, std::move(entry));
    else
      servers_.splice(servers_.end(), old, same);
  }
  leaving_.splice(leaving_.end(), old);
}

void Roster::reconnect(const std::string& name) {
  if (!name.empty()) return named(name).start();
  for (Server& server : servers_) server.start();
}

void Roster::stop(bool is_patient) {
  leaving_.splice(leaving_.end(), servers_);
  for (Server& server : leaving_) server.stop(is_patient);
}

bool Roster::sweep() {
  for (Server& server : servers_) server.sweep();
  leaving_.remove_if([](Server& server) { return server.sweep(); });
  return servers_.empty() && leaving_.empty();
}

Server& Roster::named(const std::string& name) {
  std::vector<std::string> names;
  for (Server& server : servers_) {
    if (name_part(server.entry().name) == name_part(name)) return server;
    names.push_back(server.entry().name);
  }
  throw Error("no MCP server is named '{}'\nhint: there are: {}", name, join(names, ", "));
}

bool Roster::any(bool (Server::*is)() const) const { return std::ranges::any_of(servers_, is); }

Json Roster::listing() const {
  Json tools = Json::array();
  Json prompts = Json::array();
  Json states = Json::array();
  double longest = 0;
  for (const Server& server : servers_) {
    for (const Offer& tool : server.tools()) tools.push(tool.description);
    for (const Offer& prompt : server.prompts()) prompts.push(prompt.description);
    Json state = server.state();
    state.set("id", name_part(server.entry().name));
    states.push(state.set_if_any("instructions", server.instructions()));
    if (server.is_connected() || server.has_dropped_out())
      longest = std::max(longest, server.entry().start_seconds + server.entry().call_seconds);
  }
  if (!tools.empty())
    for (const Json& tool : search_tools()) tools.push(tool);
  if (longest > 0)
    for (const Json& tool : resource_tools(longest)) tools.push(tool);
  Json listed = record("listed", {{"prompts", prompts}, {"servers", states}});
  return listed.set("tools", std::move(tools));
}

}  // namespace raider
