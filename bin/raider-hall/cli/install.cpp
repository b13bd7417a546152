#include "cli/commands.h"
#include "common/os/environment.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "config.h"
#include "names.h"

namespace raider {
namespace {

/// One word of a unit's command line.
std::string unit_word(const std::string& word) {
  std::string quoted = "\"";
  for (const char c : word) {
    if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ')
      quoted += fmt::format("\\x{:02x}", c);
    else
      quoted.append(c == '%' || c == '$' ? 2 : 1, c);
  }
  return quoted + '"';
}

std::string unit_for(const Layout& layout, const AcpFlags& acp) {
  Arguments words{real_path("/proc/self/exe"), "start", layout.root};
  if (!acp.port.empty()) words.push_back("--acp-port=" + acp.port);
  if (!acp.host.empty()) words.push_back("--acp-host=" + acp.host);
  for (std::string& word : words) word = unit_word(word);
  return fmt::format(R"([Unit]
Description=Raider Hall

[Service]
Type=exec
ExecStart={}
# API keys and tokens, as NAME=VALUE lines.
EnvironmentFile=-%h/.raider/hall.env
# The Hall ends its runs itself, so that their ends are recorded.
KillMode=mixed
Restart=on-failure
RestartSec=5
# A usage or config error does not pass by itself.
RestartPreventExitStatus=2 3

[Install]
WantedBy=default.target
)",
                     join(words, " "));
}

std::string config_home() {
  if (const auto given = get_env("XDG_CONFIG_HOME"); given && given->starts_with('/'))
    return *given;
  if (const auto home = get_env("HOME")) return *home + "/.config";
  throw Error("HOME is not set\nhint: --stdout prints the unit");
}

}  // namespace

Exit install_command(const Invocation& call) {
  AcpFlags acp;
  std::string name = "raider-hall";
  bool only_prints = false;
  std::vector<Option> options = acp.options();
  options.insert(
      options.end(),
      {{"--name NAME", "of the unit; default: raider-hall", store(name)},
       {"--stdout", "print the unit, and write nothing", turn_on(only_prints)},
       {"--host", "", [](const std::string&) {}},
       {"--docker", "", [](const std::string&) {
          throw UsageError("'install' writes a systemd user unit, and has no Docker form");
        }}});
  const auto line = call.parse(options);
  if (!line) return Exit::ok;
  if (!is_name(name)) throw UsageError("'{}' is no name for a unit", name);
  HallConfig::load(line->layout, stored_aliases()).acp.override_with(acp.port, acp.host);

  const std::string unit = unit_for(line->layout, acp);
  if (only_prints) {
    print(unit);
    return Exit::ok;
  }
  const std::string path = fmt::format("{}/systemd/user/{}.service", config_home(), name);
  if (read_file_if_exists(path).value_or(unit) != unit)
    throw Error("'{}' holds another unit\nhint: remove it, or choose another --name", path);
  make_directories(parent_of(path));
  write_atomically(path, unit);
  print(fmt::format("wrote {}\nstart it with: systemctl --user enable --now {}\n", path, name));
  return Exit::ok;
}

}  // namespace raider
