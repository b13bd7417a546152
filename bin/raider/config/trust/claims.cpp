#include "config/trust/claims.h"

#include <arpa/inet.h>

#include <algorithm>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "common/text/words.h"
#include "config/key_table.h"
#include "config/trust/content_digest.h"

namespace raider {
namespace {

bool is_script(const std::string& path) {
  const std::string extension = path.substr(path.rfind('.') + 1);
  return is_regular_file(path) &&
         (is_executable(path) || is_among(extension, split("sh bash py js mjs cjs ts pl rb", ' ')));
}

/// Adds the digest of each script of the repository that a `command` or its `args` name: to trust
/// `./check.sh` is to trust what it says.
void add_scripts(const Json& handler, const Settings& settings, Json& scripts) {
  const std::string project = settings.claude ? settings.claude->project_folder : settings.root;
  std::vector<std::string> words = handler["args"].strings();
  words.push_back(handler["command"].text());
  std::string text = join(words, " ");
  std::erase_if(text, [](char letter) { return letter == '"' || letter == '\''; });
  std::ranges::replace_if(
      text, [](char letter) { return contains(";&|()<>\t\n", {&letter, 1}); }, ' ');
  std::ranges::copy(split(text, ' '), std::back_inserter(words));
  for (const std::string& word : words) {
    std::string path = replace_all(word, "${CLAUDE_PROJECT_DIR}", project);
    path = normal_path(join_path(settings.root, replace_all(path, "$CLAUDE_PROJECT_DIR", project)));
    if (is_within(path, settings.repository) && !scripts.has(path) && is_script(path))
      scripts.set(path, content_digest(path));
  }
}

Claim hooks_claim(const Entry& entry, const Settings& settings) {
  std::vector<std::string> lines;
  Json scripts = Json::object();
  for (const auto& [event, groups] : entry.value.members()) {
    for (const Json& group : groups.is_array() ? groups.items() : std::vector{groups}) {
      lines.push_back(fmt::format("{}: hook {}: {}", entry.source, event, group.dump()));
      for (const Json& handler : group["hooks"].items()) add_scripts(handler, settings, scripts);
    }
  }
  return make_claim("hooks", lines, Json::array({"hooks", entry.value, scripts}));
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
    return mode_named(text) > mode_named(users().text()).value_or(Mode::standard)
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
  if ((key == "url" || key == "proxy") && is_loopback_url(text)) return "";
  return facts_of(key)->use == KeyFacts::Use::engine_if_trusted ? key : "";
}

Claim claim_of(const Entry& entry, const std::string& kind, const Settings& settings) {
  if (entry.key == "hooks") return hooks_claim(entry, settings);
  Json value = entry.value;
  if (is_among(entry.key, {"permissions.additional_directories", "preferred_lib_target", "file"}))
    value = real_path(settings.resolved(value.text()));
  const std::string line = fmt::format("{}: {}: {}", entry.source, entry.title(),
                                       value.is_string() ? value.text() : value.dump());
  Json substance = Json::array({entry.key, entry.name, entry.section, value});
  // The engine decides whose key goes there.
  if (facts_of(entry.key)->is_for_engine())
    for (const Entry* engine : settings.layers().all("engine"))
      if (engine->origin == Origin::project) substance.push(engine->value);
  return make_claim(kind, {line}, substance);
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
  Json scripts = Json::object();
  add_scripts(server.entry, settings, scripts);
  return make_claim("MCP servers",
                    {fmt::format("{}: MCP server {}: {}", file, server.name, server.entry.dump())},
                    Json::array({"mcp", server.name, server.entry, scripts}));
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

void withhold_untrusted_entries(Settings& settings) {
  for (Entry& entry : settings.entries) {
    if (entry.origin != Origin::project || !entry.ignored.empty()) continue;
    const std::string kind = kind_of(entry, settings);
    if (!kind.empty() && !settings.trust.admit(claim_of(entry, kind, settings)))
      entry.ignored = awaits_trust;
  }
}

}  // namespace raider
