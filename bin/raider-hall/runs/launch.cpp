#include "runs/launch.h"

#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/raider/front_end.h"
#include "common/raider/program.h"

namespace raider {
namespace {

std::optional<std::string> if_any(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void set_environment(Command& command, const Layout& layout, const HallConfig& config,
                     const Mission& mission) {
  const Chat chat = mission.chat.value_or(Chat{});
  command.environment.insert({{"RAIDER_HALL_MODE", "1"},
                              {"RAIDER_HALL_SOCKET", layout.socket()},
                              {"RAIDER_HALL_ROOT", layout.root},
                              {"RAIDER_HALL_SLOT", mission.slot},
                              {"RAIDER_HALL_TELEGRAM_BOT", if_any(chat.bot)},
                              {"RAIDER_HALL_TELEGRAM_CHAT_ID", if_any(chat.id)},
                              {"RAIDER_HALL_TELEGRAM_THREAD_ID",
                               if_any(chat.thread == 0 ? "" : std::to_string(chat.thread))},
                              {"RAIDER_HALL_ACP_PORT", std::nullopt},
                              {"RAIDER_HALL_ACP_HOST", std::nullopt}});
  std::vector<std::string> libraries = config.perl_libraries;
  if (const auto inherited = get_env("PERL5LIB")) libraries.push_back(*inherited);
  command.environment["PERL5LIB"] = if_any(join(libraries, ":"));
}

}  // namespace

RpcCommand raider_command(const Layout& layout, const HallConfig& config, const Mission& mission,
                          const Keys& keys) {
  RpcCommand command(config.raider_of(mission.slot).flags, keys);
  command.directory = layout.root;
  command.group = Group::session;
  std::vector<std::string>& argv = command.argv;
  argv[0] = get_env("RAIDER_HALL_RAIDER_BIN").value_or(argv[0]);
  argv.push_back("--root=" + layout.root);
  // The config holds tokens and grants rights; the folder holds other people's missions.
  for (const char* access : {"Read", "Edit"})
    for (const char* path : {".raider-hall.yml", ".raider-hall/**"})
      argv.push_back(fmt::format("--deny={}(/{})", access, path));
  // The journals hold the conversations of the other chats.
  if (mission.chat)
    argv.insert(argv.end(), {"--allow=telegram_reply", "--deny=Read(/.raider/sessions/**)"});
  if (mission.attendance)
    for (const std::string& rule : mission.attendance->folder_rules)
      argv.push_back("--allow=" + rule);
  set_environment(command, layout, config, mission);
  return command;
}

void try_raiders(const Layout& layout, const HallConfig& config, const Keys& keys) {
  for (const auto& [name, raider] : config.raiders) {
    if (raider.has_provider) continue;  // the Hall must start while a provider is down
    const Captured trial = capture(raider_command(layout, config, {.slot = name}, keys));
    if (!trial.ok())
      throw ConfigError("the raider '{}' cannot start: {}", name,
                        exit_explanation(trial.err, trial.status));
    for (const std::string& line : split(trial.out, '\n'))
      if (const Json event = Json::try_parse(line); event["type"] == "notice")
        warn(name + ": " + event["text"].text());
  }
}

}  // namespace raider
