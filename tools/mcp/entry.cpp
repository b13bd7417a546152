#include "entry.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "names.h"
#include "protocol.h"
#include "variables.h"

namespace raider {
namespace {

constexpr double shortest_timeout_ms = 1000;
constexpr double characters_per_token = 4;
/// Keeps a result within the longest line that a stage takes.
constexpr double most_tokens = 1e6;
constexpr int highest_port = 65535;

/// YAML makes a number of `8080` and a flag of `true`.
std::string word_of(const Json& value, std::string_view key) {
  if (value.is_number() || value.is_flag()) return value.dump();
  if (!value.is_string()) throw Error("'{}' holds something that is not text", key);
  return value.text();
}

std::vector<Json::Member> map_of(const Json& fields, std::string_view key) {
  if (fields.has(key) && !fields[key].is_object()) throw Error("'{}' must be a map", key);
  return fields[key].members();
}

/// An empty value asks for nothing, so to ignore it needs no word.
bool says_something(const Json& value) {
  return !value.empty() || !value.text().empty() || value.flag() || value.is_number();
}

void note_ignored(ServerEntry& entry, const Json& fields, const std::vector<std::string>& known,
                  const std::string& prefix = "") {
  for (const auto& [key, value] : fields.members())
    if (!is_among(key, known) && says_something(value))
      entry.ignored_keys.push_back(prefix + one_line(key, 60));
}

std::vector<std::string> keys_for(const std::string& transport) {
  std::vector<std::string> keys{"type",       "timeout",  "elicitation",
                                "alwaysLoad", "disabled", "description"};
  if (transport == "stdio") keys.insert(keys.end(), {"command", "args", "env", "cwd"});
  if (transport == "http") keys.insert(keys.end(), {"url", "headers", "oauth"});
  return keys;
}

Variables variables_for(const Json& server, const Json& command) {
  std::map<std::string, std::string> added;
  for (const auto& [name, value] : command["env"].members()) added[name] = value.text();
  const Json project = command[command.has("project") ? "project" : "root"];
  added["CLAUDE_PROJECT_DIR"] = project.is_string() ? project.text() : real_path(".");
  if (server.has("plugin_root")) added["CLAUDE_PLUGIN_ROOT"] = server["plugin_root"].text();
  if (server.has("plugin_data")) added["CLAUDE_PLUGIN_DATA"] = server["plugin_data"].text();
  return Variables(std::move(added));
}

void read_limits(ServerEntry& entry, const Json& fields, const Variables& variables) {
  const auto setting = [&](const char* name) {
    return parse_number(variables.get(name).value_or("")).value_or(0);
  };
  if (const double ms = setting("MCP_TIMEOUT"); ms > 0) entry.start_seconds = ms / 1000;
  if (const double ms = setting("MCP_TOOL_TIMEOUT"); ms > 0) entry.call_seconds = ms / 1000;
  if (const double ms = fields["timeout"].number(); ms >= shortest_timeout_ms)
    entry.call_seconds = ms / 1000;
  if (const double tokens = std::min(setting("MAX_MCP_OUTPUT_TOKENS"), most_tokens); tokens >= 1)
    entry.max_characters = static_cast<std::size_t>(tokens * characters_per_token);
}

void read_stdio(ServerEntry& entry, const Json& fields, Variables& variables) {
  if (fields.has("url") && !fields.has("type"))
    throw Error("it has a 'url' but no 'type'\nhint: add \"type\": \"http\"");
  if (fields["command"].text().empty()) throw Error("it has no 'command'");
  if (fields.has("args") && !fields["args"].is_array()) throw Error("'args' must be a list");
  entry.argv = {variables.expand(fields["command"].text())};
  for (const Json& word : fields["args"].items())
    entry.argv.push_back(variables.expand(word_of(word, "args")));
  if (fields.has("cwd")) {
    const std::string folder = variables.expand(word_of(fields["cwd"], "cwd"));
    entry.directory = folder.starts_with("~/")
                          ? join_path(get_env("HOME").value_or("~"), folder.substr(2))
                          : join_path(entry.directory.empty() ? "." : entry.directory, folder);
    if (!is_directory(entry.directory)) throw Error("its 'cwd' '{}' is no directory", folder);
  }
  entry.environment = variables.added();
  for (const auto& [name, value] : map_of(fields, "env"))
    entry.environment[name] = variables.expand(word_of(value, "env"));
}

void read_oauth(ServerEntry& entry, const Json& fields, Variables variables) {
  const auto text = [&](const char* key) {
    return fields.has(key) ? variables.expand_for_sending(word_of(fields[key], key)) : "";
  };
  const std::int64_t port =
      parse_integer(text("callbackPort")).value_or(fields.has("callbackPort") ? -1 : 0);
  if (port < 0 || port > highest_port) throw Error("'callbackPort' must be the number of a port");
  entry.oauth = {.client_id = text("clientId"),
                 .client_secret = text("clientSecret"),
                 .callback_port = static_cast<int>(port),
                 .scopes = split(join(fields["scopes"].strings(), " "), ' '),
                 .metadata_url = text("authServerMetadataUrl")};
  if (!variables.missing().empty()) entry.oauth.unset_variable = *variables.missing().begin();
  note_ignored(entry, fields,
               {"clientId", "clientSecret", "callbackPort", "scopes", "authServerMetadataUrl"},
               "oauth.");
}

void read_http(ServerEntry& entry, const Json& fields, Variables& variables) {
  if (!map_of(fields, "oauth").empty()) read_oauth(entry, fields["oauth"], variables);
  entry.url = trim(variables.expand_for_sending(fields["url"].text()));
  for (const auto& [name, value] : map_of(fields, "headers"))
    entry.headers.emplace_back(name, trim(variables.expand_for_sending(word_of(value, "headers"))));
}

void bar(ServerEntry& entry, std::string status, std::string reason) {
  entry.barred = std::move(status);
  entry.reason = std::move(reason);
}

void read_fields(ServerEntry& entry, const Json& fields, Variables variables) {
  server_part(entry.name);
  if (!fields.is_object()) throw Error("its entry is not a map");
  if (is_among(entry.transport, {"sse", "ws", "sdk"}))
    return bar(entry, "unsupported",
               fmt::format("the transport '{}' is not supported\nhint: most such servers also "
                           "offer \"type\": \"http\"",
                           entry.transport));
  if (fields.has("headersHelper"))
    return bar(entry, "unsupported",
               "'headersHelper' is not supported\nhint: put a token into 'headers'");
  if (entry.transport == "stdio")
    read_stdio(entry, fields, variables);
  else if (entry.transport == "http")
    read_http(entry, fields, variables);
  else
    throw Error("'type' must be stdio or http, not '{}'", one_line(entry.transport, 40));
  if (entry.transport == "http" && entry.url.empty())
    bar(entry, "not_configured", "its 'url' is empty");
  if (fields.has("elicitation") && fields["elicitation"] != "defaults")
    throw Error("'elicitation' can only be 'defaults'");
  entry.accepts_defaults = fields.has("elicitation");
  entry.is_always_loaded = fields["alwaysLoad"].flag();
  read_limits(entry, fields, variables);
  note_ignored(entry, fields, keys_for(entry.transport));
  entry.unset_variables = variables.missing();
}

}  // namespace

bool ServerEntry::has_own_authorization() const {
  return std::ranges::any_of(
      headers, [](const auto& header) { return lower_case(header.first) == "authorization"; });
}

ServerEntry ServerEntry::from(const Json& server, const Json& command) {
  ServerEntry entry{.name = server["name"].text(),
                    .scope = server["scope"].text(),
                    .barred = server["withheld"].text(),
                    .directory = command["root"].text(),
                    .data_folder = server["plugin_data"].text(),
                    .can_ask = command["can_ask"].flag()};
  const Json fields = server["entry"];
  try {
    if (fields.has("type")) entry.transport = word_of(fields["type"], "type");
    if (entry.transport == "streamable-http") entry.transport = "http";
    if (entry.barred.empty() && get_env(serving_variable)) entry.barred = "disabled";
    if (entry.barred.empty()) read_fields(entry, fields, variables_for(server, command));
  } catch (const Error& error) {
    bar(entry, "invalid", error.what());
  }
  return entry;
}

}  // namespace raider
