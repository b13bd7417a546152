// raider-mcp: the client of a run's MCP servers; with `serve`, an MCP server of raider's tools.
#include "client.h"
#include "common/os/files.h"
#include "common/raider/front_end.h"
#include "common/raider/keys.h"
#include "common/raider/options.h"
#include "protocol.h"
#include "serve.h"

using namespace raider;

namespace {

constexpr const char* synopsis =
    "raider-mcp [--config FILE] [--wait] < COMMANDS\n"
    "       raider-mcp serve [-- RAIDER_OPTION...]";

/// The command `servers` for a file in the shape of .mcp.json.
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

int be_client(const std::string& config, bool waits) {
  const Json servers = config.empty() ? Json() : servers_of(config);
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
    std::string config;
    bool waits = false;
    const auto words = parse_or_help(
        synopsis,
        {{"-c, --config FILE", "start the 'mcpServers' of this JSON file", store(config)},
         {"-w, --wait", "answer every command before ending with the input", turn_on(waits)}},
        arguments);
    if (!words) return Exit::ok;
    Keys keys = Keys::from_environment();
    keys.wipe_environment();
    Keys::wipe_arguments(argc, argv);
    const Arguments& all = words->all;
    if (!all.empty() && all[0] != "serve") throw UsageError("unexpected word '{}'", all[0]);
    const ExitStatus end = all.empty() ? ExitStatus{.signal = be_client(config, waits)}
                                       : serve({all.begin() + 1, all.end()}, keys);
    if (end.signal != 0) die_of(end.signal);
    return static_cast<Exit>(end.code);
  });
}
