#pragma once

#include <map>
#include <optional>

#include "common/raider/front_end.h"
#include "common/text/cron.h"
#include "common/text/text.h"
#include "layout.h"

namespace raider {

struct RaiderEntry {
  /// These options go on the command line of `raider`.
  std::vector<std::string> flags;
  bool has_provider = false;
  /// The raiders and singleton slots, beside its own, that its runs may give missions.
  std::vector<std::string> may_spawn;
};

struct CronJob {
  std::string id;
  std::string slot;
  std::string mission;
  CronExpression schedule;
  bool coalesces = false;
};

struct Token {
  std::string value;
  /// Empty if the value stands in the config file.
  std::string variable;
};

struct BotEntry {
  std::string name;
  Token token;
  std::vector<std::string> users;
  std::vector<std::string> chats;
  /// Maps a chat, or "*" for any other, to a slot.
  std::map<std::string, std::string> routing;
};

struct AcpEntry {
  /// 0 takes any free one.
  std::optional<int> port;
  std::string host = "127.0.0.1";
  Token token;

  /// Lets the variables, then these flags, override the file. Throws ConfigError.
  void override_with(const std::string& port_flag, const std::string& host_flag);
  /// Throws ConfigError if it could let strangers in.
  void check() const;
};

struct Limits {
  std::size_t runs = 8;
  std::size_t queue = 1000;
  std::size_t spawn_depth = 3;
};

struct HallConfig {
  std::map<std::string, RaiderEntry> raiders;
  std::vector<CronJob> cron;
  std::string telegram_url = "https://api.telegram.org";
  std::vector<BotEntry> bots;
  AcpEntry acp;
  Limits limits;
  std::size_t kept_events = 20;
  std::size_t max_log_size = MiB;
  double cancel_grace = 5;
  double permission_timeout = 120;
  std::vector<std::string> perl_libraries;
  std::vector<std::string> notes;

  /// Throws ConfigError. A token's variable is not read yet.
  static HallConfig load(const Layout& layout, const ProviderAliases& aliases);
  static HallConfig parse(std::string_view text, const Layout& layout,
                          const ProviderAliases& aliases);

  /// Moves the tokens out of the environment, where no run will find them. Throws ConfigError.
  void take_tokens();
  /// Has a run redact those of the file, in case one of its commands prints it.
  void hide_tokens(Keys& keys) const;

  /// Throws an Error that lists the known names.
  const RaiderEntry& raider_of(const std::string& slot) const;
};

}  // namespace raider
