#include "entry.h"

#include <algorithm>

#include "common/os/environment.h"
#include "common/os/error.h"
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
  entry.environment = variables.added();
  for (const auto& [name, value] : map_of(fields, "env"))
    entry.environment[name] = variables.expand(word_of(value, "env"));
}

void read_http(ServerEntry& entry, const Json& fields, Variables& variables) {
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
  for (const char* key : {"oauth", "headersHelper"})
    if (fields.has(key))
      return bar(entry, "unsupported",
                 fmt::format("'{}' is not supported\nhint: put a token into 'headers'", key));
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
  read_limits(entry, fields, variables);
  entry.unset_variables = variables.missing();
}

}  // namespace

ServerEntry ServerEntry::from(const Json& server, const Json& command) {
  ServerEntry entry{.name = server["name"].text(),
                    .scope = server["scope"].text(),
                    .barred = server["withheld"].text(),
                    .directory = command["root"].text(),
                    .data_folder = server["plugin_data"].text()};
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
