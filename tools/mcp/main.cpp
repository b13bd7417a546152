// raider-mcp: the client of a run's MCP servers, and the commands that add them and log in to
// them. With `serve` it is an MCP server of raider's tools.
#include "client.h"
#include "common/os/files.h"
#include "common/raider/front_end.h"
#include "common/raider/keys.h"
#include "common/raider/options.h"
#include "config_commands.h"
#include "names.h"
#include "oauth/login.h"
#include "protocol.h"
#include "serve.h"

using namespace raider;

namespace {

constexpr const char* synopsis =
    "raider-mcp [--config FILE] [--wait] < COMMANDS\n"
    "       raider-mcp --config FILE login|logout NAME\n"
    "       raider-mcp add|remove ...\n"
    "       raider-mcp serve [-- RAIDER_OPTION...]";

/// Makes the command `servers` for a file in the shape of .mcp.json.
Json servers_of(const std::string& path) {
  const std::string text = read_file(path);
  Json servers = Json::array();
  try {
    const Json entries = Json::parse(without_bom(text))["mcpServers"];
    if (!entries.is_object()) throw Error("it has no map 'mcpServers'");
    for (const auto& [name, entry] : entries.members())
      servers.push(Json::object({{"name", name}, {"scope", "file"}, {"entry", entry}}));
  } catch (const Error& error) {
    throw ConfigError("cannot use '{}': {}", path, error.what());
  }
  return record("servers", {{"servers", servers}});
}

/// The driver gives that command on a descriptor where stdin is the person's.
Json servers_on(const std::string& number) {
  const Fd given(static_cast<int>(parse_integer(number).value_or(-1)));
  return Json::parse(read_all(given.get(), max_line_size, "the list of servers"));
}

ServerEntry entry_with_login(const Json& servers, const std::string& name) {
  for (const Json& server : servers["servers"].items()) {
    if (name_part(server["name"].text()) != name_part(name)) continue;
    ServerEntry entry = ServerEntry::from(server, servers);
    if (entry.barred == "pending") throw Error("it is not trusted\nhint: run 'raider trust'");
    if (!entry.barred.empty())
      throw Error("{}", entry.reason.empty() ? "it is " + entry.barred : entry.reason);
    if (entry.transport != "http") throw Error("only a server with a URL has a login");
    return entry;
  }
  throw Error("no MCP server has that name\nhint: 'raider mcp list' shows them");
}

Exit change_login(const Json& servers, const Arguments& words, const LoginOptions& options) {
  if (words.size() != 2) throw UsageError("'{}' takes the name of one server", words[0]);
  const bool is_login = words[0] == "login";
  const std::string name = plain_text(words[1]);
  try {
    const ServerEntry entry = entry_with_login(servers, name);
    if (is_login) log_in(entry, options);
    const char* done = is_login         ? "Logged in to"
                       : log_out(entry) ? "Logged out of"
                                        : "There was no login to";
    print(fmt::format("{} '{}'.\n", done, name));
  } catch (const Error& error) {
    throw Error("cannot log {} '{}': {}", is_login ? "in to" : "out of", name, error.what());
  }
  return Exit::ok;
}

int be_client(const Json& servers, bool waits) {
  McpClient client;
  client.obey(servers);
  return client.run(waits);
}

ExitStatus serve(const Arguments& driver_arguments, const Keys& keys) {
  RpcCommand driver(driver_arguments, keys);
  driver.environment[serving_variable] = "1";
  return McpService(driver).run();
}

}  // namespace

int main(int argc, char** argv) {
  return program_main(argc, argv, [&](const Arguments& arguments) {
    if (!arguments.empty() && is_among(arguments[0], {"add", "remove"}))
      return (arguments[0] == "add" ? add_server
                                    : remove_server)({arguments.begin() + 1, arguments.end()});
    Json servers;
    bool waits = false;
    LoginOptions login;
    const auto words = parse_or_help(
        synopsis,
        {{"-c, --config FILE", "use the 'mcpServers' of this JSON file",
          [&](const std::string& path) { servers = servers_of(path); }},
         {"--servers-fd N", "", [&](const std::string& number) { servers = servers_on(number); }},
         {"-w, --wait", "answer every command before ending with the input", turn_on(waits)},
         {"--scopes A,B", "login: ask for just these scopes",
          [&](const std::string& list) { login.scopes = split(replace_all(list, " ", ","), ','); }},
         {"--no-browser", "login: only print the address",
          [&](const std::string&) { login.opens_browser = false; }}},
        arguments);
    if (!words) return Exit::ok;
    Keys keys = Keys::from_environment();
    keys.wipe_environment();
    Keys::wipe_arguments(argc, argv);
    const Arguments& all = words->all;
    if (!all.empty() && is_among(all[0], {"login", "logout"}))
      return change_login(servers, all, login);
    if (!all.empty() && all[0] != "serve") throw UsageError("unexpected word '{}'", all[0]);
    const ExitStatus end = all.empty() ? ExitStatus{.signal = be_client(servers, waits)}
                                       : serve({all.begin() + 1, all.end()}, keys);
    if (end.signal != 0) die_of(end.signal);
    return static_cast<Exit>(end.code);
  });
}
