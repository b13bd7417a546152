#include "config/trust/claims.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "config/key_table.h"
#include "config/trust/content_digest.h"
#include "config/trust/scripts.h"
#include "config/trust/trust_record.h"

namespace raider {
namespace {

/// The scripts are the last part of what is granted.
Claim claim_with_scripts(std::string kind, std::vector<std::string> lines, Json substance,
                         const Scripts& scripts) {
  Json former = substance;
  Claim claim = make_claim(std::move(kind), std::move(lines), substance.push(scripts.all));
  claim.former_digests = {make_claim("", {}, former.push(scripts.plain)).digest};
  return claim;
}

Claim hooks_claim(const Entry& entry, const Settings& settings) {
  std::vector<std::string> lines;
  std::vector<Json> handlers;
  for (const auto& [event, groups] : entry.value.members()) {
    for (const Json& group : groups.is_array() ? groups.items() : std::vector{groups}) {
      lines.push_back(fmt::format("{}: hook {}: {}", entry.source, event, group.dump()));
      std::ranges::copy(group["hooks"].items(), std::back_inserter(handlers));
    }
  }
  Claim claim = claim_with_scripts("hooks", lines, Json::array({"hooks", entry.value}),
                                   Scripts::of(handlers, settings));
  claim.is_guard = !entry.value["PreToolUse"].empty();
  return claim;
}

/// Whether the user has trusted a guard of this project, also from the folder that has its file.
bool had_trusted_guard(const Entry& entry, const Settings& settings) {
  return std::ranges::any_of(std::array{settings.root, entry.folder}, [&](const std::string& root) {
    const Grants grants = TrustRecord(settings.home, root).read();
    return grants.has_guard.value_or(!grants.digests.empty());
  });
}

/// In any mode but plan, a command that a rule allows would be out of the user's sandbox.
bool is_laxer(Mode mode, Mode users) {
  return mode > users || (users == Mode::sandboxed && mode != users && mode != Mode::plan);
}

/// What kind of claim the entry is; empty for none.
std::string kind_of(const Entry& entry, const Settings& settings) {
  const std::string& key = entry.key;
  const std::string& text = entry.value.text();
  const auto users = [&] { return settings.layers().users_value(key, entry.name); };
  if (key == "permissions.allow") return "allow rules";
  if (key == "permissions.additional_directories") return "additional directories";
  if (key == "env" || (key == "hooks" && !entry.value.empty())) return key;
  if (key == "permissions.default_mode")
    return is_laxer(mode_named(text).value_or(Mode::standard),
                    mode_named(users().text()).value_or(Mode::standard))
               ? "the mode " + text
               : "";
  if (key == "sandbox")
    return sandbox_named(text) < sandbox_named(users().text()) ? "a laxer sandbox" : "";
  // Hooks and plugins can be the user's guards, so switching them off counts too.
  if (key == "disableAllHooks" || key == "enabledPlugins")
    return entry.value.flag() != users().flag() ? key : "";
  if (key == "disableSkillShellExecution") return !entry.value.flag() && users().flag() ? key : "";
  if (key == "preferred_lib_target")
    return is_within(real_path(settings.resolved(text)), settings.root) ? "" : key;
  if (key == "api_key") return key;
  return facts_of(key)->use == KeyFacts::Use::engine_if_trusted ? key : "";
}

Claim claim_of(const Entry& entry, const std::string& kind, const Settings& settings) {
  if (entry.key == "hooks") return hooks_claim(entry, settings);
  Json value = entry.value;
  if (is_among(entry.key, {"permissions.additional_directories", "preferred_lib_target", "file"}))
    value = real_path(settings.resolved(value.text()));
  const std::string line = fmt::format("{}: {}: {}", entry.source, entry.title(),
                                       entry.key == "api_key" ? "(set)"
                                       : value.is_string()    ? value.text()
                                                              : value.dump());
  Json substance = Json::array({entry.key, entry.name, entry.section, value});
  // The engine decides whose key goes there.
  if (facts_of(entry.key)->is_for_engine())
    for (const Entry& engine : settings.entries)
      if (engine.key == "engine" && engine.origin == Origin::project && engine.engine.empty())
        substance.push(engine.value);
  if (entry.key == "api_key_command")
    return claim_with_scripts(kind, {line}, substance,
                              Scripts::of({Json::object({{"command", value}})}, settings));
  return make_claim(kind, {line}, substance);
}

/// In 0.2.0 a project's engine and key were granted along with its `url`.
Claim claim_beside_url(const Entry& entry, const Settings& settings) {
  Claim claim = claim_of(entry, entry.key, settings);
  for (const Entry& url : settings.entries)
    if (url.key == "url" && url.origin == Origin::project)
      claim.former_digests.push_back(claim_of(url, url.key, settings).digest);
  return claim;
}

}  // namespace

bool is_loopback_url(std::string_view url) {
  const auto [scheme, host] = UrlOrigin::of(url);
  if (!is_among(scheme, {"http", "https", "socks5", "socks5h"})) return false;
  in_addr address{};
  return host == "localhost" || host == "[::1]" ||
         (host.starts_with("127.") && ::inet_pton(AF_INET, host.c_str(), &address) == 1);
}

Claim server_claim(const McpServer& server, const std::string& file, const Settings& settings) {
  return claim_with_scripts(
      "MCP servers", {fmt::format("{}: MCP server {}: {}", file, server.name, server.entry.dump())},
      Json::array({"mcp", server.name, server.entry}), Scripts::of({server.entry}, settings));
}

Claim tools_claim(const std::string& folder) {
  const Json files = tree_digests(folder);
  std::vector<std::string> lines;
  for (const std::string& name : list_directory(folder))
    if (is_executable(join_path(folder, name)))
      lines.push_back(".raider/tools/" + name + ": a tool");
  if (!lines.empty() && files.size() > lines.size())
    lines.push_back(fmt::format(".raider/tools/: {} more files", files.size() - lines.size()));
  return make_claim("tools", lines, Json::array({"tools", files}));
}

void withhold_untrusted_engine(Settings& settings) {
  const Json users = settings.layers().users_value("engine");
  const Entry* last = settings.layers().last("engine");
  if (settings.uses_provider || users.is_null() || last->origin != Origin::project ||
      last->value == users || settings.trust.admit(claim_beside_url(*last, settings)))
    return;
  const std::string engine = last->value.text();
  for (Entry& entry : settings.entries) {
    if (entry.origin != Origin::project || !entry.engine.empty()) continue;
    if (entry.key == "engine") entry.ignored = awaits_trust;
    // They were meant for that engine.
    if (is_among(entry.key, {"model", "url", "api_key"})) entry.engine = engine;
  }
}

void withhold_untrusted_claude_switch(Settings& settings) {
  const bool users = settings.layers().users_value("claude").flag(true);
  for (Entry& entry : settings.entries)
    if (entry.key == "claude" && entry.origin == Origin::project && entry.value.flag() != users &&
        !settings.trust.admit(claim_of(entry, "claude: " + entry.value.dump(), settings)))
      entry.ignored = awaits_trust;
}

void withhold_untrusted_entries(Settings& settings) {
  for (Entry& entry : settings.entries) {
    if (entry.origin != Origin::project || !entry.ignored.empty()) continue;
    const std::string kind = kind_of(entry, settings);
    if (kind.empty()) continue;
    const Claim claim = entry.key == "api_key" ? claim_beside_url(entry, settings)
                                               : claim_of(entry, kind, settings);
    if (settings.trust.admit(claim)) continue;
    entry.ignored = awaits_trust;
    if (claim.is_guard && had_trusted_guard(entry, settings))
      settings.trust_needed = fmt::format(
          "the PreToolUse hooks of '{}', or their scripts, are not those that you trusted here\n"
          "hint: look at them and run 'raider trust'; 'raider trust --revoke' lets runs do without",
          entry.source);
  }
}

}  // namespace raider
