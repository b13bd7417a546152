#include "config_commands.h"

#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/raider/options.h"
#include "common/text/words.h"
#include "common/yaml/yaml_update.h"
#include "names.h"
#include "oauth/login.h"

namespace raider {
namespace {

constexpr const char* add_synopsis =
    "raider mcp add [OPTION...] NAME -- COMMAND [ARGUMENT...]\n"
    "       raider mcp add [OPTION...] NAME URL";

using Change = std::function<std::optional<Json>(const Json& present)>;

/// One of the two files that these commands write.
class ServerFile {
 public:
  explicit ServerFile(const std::string& scope) : is_projects_(scope == "project") {
    if (!is_among(scope, {"user", "project"}))
      throw UsageError("the scope must be 'user' or 'project', not '{}'", scope);
    const auto home = get_env("HOME");
    if (!is_projects_ && !home) throw Error("HOME is not set");
    path_ = is_projects_ ? join_path(real_path("."), ".mcp.json") : *home + "/.raider/config.yml";
  }

  [[nodiscard]] bool is_projects() const { return is_projects_; }
  [[nodiscard]] const char* shown() const {
    return is_projects_ ? ".mcp.json" : "~/.raider/config.yml";
  }

  /// The result is null if the file has no such server.
  [[nodiscard]] Json entry(const std::string& name) const {
    return content()[is_projects_ ? "mcpServers" : "mcp"][name];
  }

  void change(const std::string& name, const Change& change) const {
    if (!is_projects_) return change_yaml_file(path_, {"mcp", name}, change);
    if (real_path(path_) != path_) throw Error("not changing '.mcp.json': it is a symbolic link");
    Json all = content();
    Json servers = all.has("mcpServers") ? all["mcpServers"] : Json::object();
    if (!(all.is_null() || all.is_object()) || !servers.is_object())
      throw ConfigError("cannot use '.mcp.json': it has no map 'mcpServers'");
    if (const auto entry = change(servers[name]))
      servers.set(name, *entry);
    else
      servers.erase(name);
    write_atomically(path_, all.set("mcpServers", servers).pretty() + '\n');
  }

 private:
  [[nodiscard]] Json content() const {
    const std::string text = read_file_if_exists(path_).value_or("");
    if (!is_projects_) return read_yaml(text, path_);
    try {
      return trim(without_bom(text)).empty() ? Json() : Json::parse(without_bom(text));
    } catch (const Error& error) {
      throw ConfigError("cannot use '.mcp.json': {}", error.what());
    }
  }

  bool is_projects_;
  std::string path_;
};

/// Reads words such as "KEY=value" into a map.
Json map_from(const Arguments& words, char separator, std::string_view form) {
  Json map = Json::object();
  for (const std::string_view word : words) {
    const std::size_t at = word.find(separator);
    if (at == 0 || at == std::string_view::npos) throw UsageError("expected {}", form);
    const std::string_view value = word.substr(at + 1);
    map.set(trim(word.substr(0, at)), separator == ':' ? trim(value) : value);
  }
  return map;
}

/// The user's servers start in every project. There a relative path would run the project's file.
std::string anchored(const std::string& word, bool is_program) {
  const bool is_path = is_program ? contains(word, "/") : is_regular_file(word);
  return is_path && !word.starts_with('$') ? normal_path(join_path(real_path("."), word)) : word;
}

struct AddRequest {
  std::string scope = "user";
  std::string transport;
  std::string url;
  Arguments environment;
  Arguments headers;
  std::string token_variable;
  std::string client_id;
  bool has_client_secret = false;
  std::string callback_port;

  std::vector<Option> options() {
    return {
        {"-s, --scope SCOPE", "user (the default) or project", store(scope)},
        {"-t, --transport TYPE", "stdio or http; a URL implies http", store(transport)},
        {"-e, --env KEY=VALUE", "a variable for the command", append(environment)},
        {"--url URL", "the server's URL", store(url)},
        {"-H, --header 'KEY: VALUE'", "a header for each request", append(headers)},
        {"--bearer-token-env-var NAME", "send this variable as the token", store(token_variable)},
        {"--client-id ID", "log in as this registered client", store(client_id)},
        {"--client-secret", "its secret is in $MCP_CLIENT_SECRET", turn_on(has_client_secret)},
        {"--callback-port PORT", "the port that it is registered for", store(callback_port)}};
  }

  /// `words` are those after the server's name.
  [[nodiscard]] Json entry(Arguments words) const {
    if (!url.empty()) words.insert(words.begin(), url);
    if (words.empty())
      throw UsageError("missing a command or URL\nhint: {}", "raider mcp add NAME -- COMMAND");
    const bool is_url = is_among(UrlOrigin::of(words[0]).scheme, {"http", "https"});
    const std::string type =
        !transport.empty() ? transport : (is_url || !url.empty() ? "http" : "stdio");
    Json entry = type == "stdio" ? stdio_entry(std::move(words)) : http_entry(type, words);
    entry.set_if_any("env", map_from(environment, '=', "--env KEY=VALUE"));
    Json sent = map_from(headers, ':', "--header 'KEY: VALUE'");
    if (!token_variable.empty()) sent.set("Authorization", "Bearer ${" + token_variable + "}");
    Json oauth = Json::object();
    oauth.set_if_any("clientId", client_id);
    if (has_client_secret) oauth.set("clientSecret", "${MCP_CLIENT_SECRET}");
    if (!callback_port.empty())
      oauth.set("callbackPort", parse_integer(callback_port).value_or(-1));
    return entry.set_if_any("headers", sent).set_if_any("oauth", oauth);
  }

 private:
  [[nodiscard]] Json stdio_entry(Arguments words) const {
    if (scope == "user")
      for (std::string& word : words) word = anchored(word, &word == words.data());
    Json entry = Json::object({{"command", words[0]}});
    return entry.set_if_any("args", Arguments(words.begin() + 1, words.end()));
  }

  static Json http_entry(const std::string& type, const Arguments& words) {
    if (words.size() > 1) throw UsageError("unexpected word '{}' beside the URL", words[1]);
    if (!contains(words[0], "${") && !is_among(UrlOrigin::of(words[0]).scheme, {"http", "https"}))
      throw UsageError("the URL must start with https:// or http://");
    return Json::object({{"type", type}, {"url", words[0]}});
  }
};

ServerEntry checked_entry(const std::string& name, const Json& fields) {
  return ServerEntry::from(Json::object({{"name", name}, {"entry", fields}}), Json());
}

}  // namespace

Exit add_server(const Arguments& arguments) {
  AddRequest request;
  const auto words = parse_or_help(add_synopsis, request.options(), arguments);
  if (!words) return Exit::ok;
  if (words->before_dashes == 0)
    throw UsageError("missing a name\nhint: raider mcp add NAME -- COMMAND");
  const std::string& name = words->all[0];
  const ServerFile file(request.scope);
  const Json fields = request.entry({words->all.begin() + 1, words->all.end()});
  const ServerEntry entry = checked_entry(name, fields);
  if (!entry.reason.empty()) throw UsageError("cannot add '{}': {}", name, entry.reason);
  if (!entry.ignored_keys.empty())
    throw UsageError("a server of the type {} takes no '{}'", entry.transport,
                     entry.ignored_keys[0]);
  file.change(name, [&](const Json& present) -> const Json& {
    if (!present.is_null() && present != fields)
      throw Error("{} already has a server '{}'\nhint: remove it first", file.shown(), name);
    return fields;
  });
  print(plain_text(fmt::format("Added '{}' to {}.\n", name, file.shown())));
  if (file.is_projects()) print("It starts once you have run 'raider trust'.\n");
  if (entry.transport == "http" && !entry.has_own_authorization())
    print(fmt::format("If it needs a login, run 'raider mcp login {}'.\n", name_part(name)));
  return Exit::ok;
}

Exit remove_server(const Arguments& arguments) {
  std::string scope;
  const auto words =
      parse_or_help("raider mcp remove [--scope SCOPE] NAME",
                    {{"-s, --scope SCOPE", "user or project", store(scope)}}, arguments);
  if (!words) return Exit::ok;
  if (words->all.size() != 1) throw UsageError("'remove' takes the name of one server");
  const std::string& name = words->all[0];
  std::vector<ServerFile> holders;
  for (const std::string& one : scope.empty() ? Arguments{"user", "project"} : Arguments{scope})
    if (const ServerFile file(one); !file.entry(name).is_null()) holders.push_back(file);
  if (holders.empty())
    throw Error(
        "there is no server '{}' to remove\nhint: only ~/.raider/config.yml and ./.mcp.json are "
        "changed; 'raider mcp list' shows where each server comes from",
        name);
  if (holders.size() > 1)
    throw UsageError("both {} and {} have '{}'\nhint: choose with --scope", holders[0].shown(),
                     holders[1].shown(), name);
  const ServerEntry entry = checked_entry(name, holders[0].entry(name));
  holders[0].change(name, [](const Json&) { return std::nullopt; });
  // Other projects may have the same server, and so share its login.
  if (!holders[0].is_projects() && !entry.url.empty()) log_out(entry);
  print(plain_text(fmt::format("Removed '{}' from {}.\n", name, holders[0].shown())));
  return Exit::ok;
}

}  // namespace raider
