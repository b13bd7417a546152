#include "config.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "common/acp/modes.h"
#include "common/net/address.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "names.h"
#include "section.h"

namespace raider {
namespace {

constexpr std::size_t shortest_acp_token = 16;
constexpr int highest_port = 65535;
constexpr std::string_view name_rule =
    "is no name: a letter, then up to 63 letters, digits, '-' and '_'";

/// Also from what /proc shows.
void erase_env(const std::string& name) {
  if (char* value = std::getenv(name.c_str())) std::fill_n(value, std::strlen(value), '\0');
  ::unsetenv(name.c_str());
}

void note_ignored(HallConfig& config, const Section& section, const std::string& owner) {
  for (const char* key : {"mcp", "isolated"})
    if (section.has(key)) config.notes.push_back(fmt::format("'{}{}' has no effect", owner, key));
}

void check_slot(const HallConfig& config, const Section& section, const std::string& key,
                const std::string& slot) {
  if (!config.raiders.contains(base_name_of(slot)))
    section.reject(key, fmt::format("names the unknown raider '{}'", slot));
}

RaiderEntry read_raider(const Section& entry, const ProviderAliases& aliases) {
  entry.allow_only({"engine", "provider", "model", "permission_mode", "packs", "persona",
                    "may_spawn", "mcp", "isolated"});
  RaiderEntry raider{.has_provider = entry.has("provider"), .may_spawn = entry.texts("may_spawn")};
  if (raider.has_provider && entry.has("engine")) entry.reject("provider", "excludes 'engine'");
  if (raider.has_provider && !aliases.contains(entry.text("provider")))
    entry.reject("provider", "is no stored alias\nhint: raider provider add");
  if (entry.has("permission_mode") &&
      !is_among(entry.text("permission_mode"), permission_mode_ids()))
    entry.reject("permission_mode", "must be one of " + join(permission_mode_ids(), ", "));
  for (const char* key : {"engine", "provider", "model", "permission_mode"})
    if (entry.has(key))
      raider.flags.push_back("--" + replace_all(key, "_", "-") + '=' + entry.required_text(key));
  for (const char* key : {"packs", "persona"})
    for (const std::string& pack : entry.texts(key)) raider.flags.push_back("--pack=" + pack);
  return raider;
}

void read_raiders(HallConfig& config, const Section& raiders, const ProviderAliases& aliases) {
  for (const std::string& name : raiders.keys()) {
    if (!is_name(name)) raiders.reject(name, name_rule);
    config.raiders[name] = read_raider(raiders.section(name), aliases);
    note_ignored(config, raiders.section(name), "raiders." + name + '.');
  }
  for (const auto& [name, raider] : config.raiders)
    for (const std::string& other : raider.may_spawn)
      check_slot(config, raiders.section(name), "may_spawn", other);
}

CronExpression read_schedule(const Section& job) {
  const std::string text = job.required_text("cron");
  try {
    const CronExpression schedule(text, {.names = true, .seconds = true});
    if (!schedule.next_after(std::time(nullptr))) throw Error("that time never comes");
    return schedule;
  } catch (const Error& error) {
    job.reject("cron", fmt::format("cannot be '{}': {}", text, error.what()));
  }
}

CronJob read_job(const HallConfig& config, const Section& job) {
  job.allow_only({"name", "cron", "mission", "id", "coalesce"});
  const std::string slot = job.required_text("name");
  check_slot(config, job, "name", slot);
  const std::string id = job.has("id") ? job.required_text("id") : slot;
  if (std::ranges::count(config.cron, id, &CronJob::id) != 0)
    job.reject("id", fmt::format("is '{}' a second time\nhint: give each job an id", id));
  return {id, slot, job.required_text("mission"), read_schedule(job), job.flag("coalesce")};
}

Token read_token(const Section& owner) {
  if (owner.has("token") && owner.has("token_env")) owner.reject("token", "excludes 'token_env'");
  return {owner.text("token"), owner.text("token_env")};
}

std::vector<std::string> read_ids(const Section& bot, const std::string& key) {
  std::vector<std::string> ids = bot.texts(key);
  if (!std::ranges::all_of(ids, [](const auto& id) { return parse_integer(id).has_value(); }))
    bot.reject(key, "takes Telegram's numeric ids");
  return ids;
}

void read_telegram(HallConfig& config, const Section& telegram) {
  telegram.allow_only({"url", "bots"});
  if (telegram.has("url")) config.telegram_url = telegram.text("url");
  if (!config.telegram_url.starts_with("https://") && !config.telegram_url.starts_with("http://"))
    telegram.reject("url", "must start with https:// or http://");
  if (config.telegram_url.ends_with('/')) config.telegram_url.pop_back();
  const Section bots = telegram.section("bots");
  for (const std::string& name : bots.keys()) {
    const Section entry = bots.section(name);
    if (!is_name(name)) bots.reject(name, name_rule);
    entry.allow_only({"token", "token_env", "allowlist", "allowed_chats", "routing"});
    if (!entry.has("token") && !entry.has("token_env")) entry.reject("token_env", "is missing");
    BotEntry bot{name, read_token(entry), read_ids(entry, "allowlist"),
                 read_ids(entry, "allowed_chats")};
    const Section routing = entry.section("routing");
    for (const std::string& chat : routing.keys()) {
      if (chat != "*" && !parse_integer(chat))
        routing.reject(chat, "is neither a chat's id nor '*'");
      check_slot(config, routing, chat, bot.routing[chat] = routing.text(chat));
    }
    config.bots.push_back(std::move(bot));
  }
}

void read_acp(AcpEntry& acp, const Section& section) {
  section.allow_only({"port", "host", "token", "token_env"});
  if (section.has("port")) acp.port = static_cast<int>(section.count("port", 0, 0, highest_port));
  if (section.has("host")) acp.host = section.text("host");
  acp.token = read_token(section);
}

void read_bounds(HallConfig& config, const Section& top) {
  const Section logs = top.section("logs");
  logs.allow_only({"keep_events", "max_log_size"});
  config.kept_events = logs.count("keep_events", config.kept_events);
  config.max_log_size = logs.count("max_log_size", config.max_log_size);
  const Section limits = top.section("limits");
  limits.allow_only({"runs", "queue", "spawn_depth"});
  config.limits = {.runs = limits.count("runs", config.limits.runs, 1, 64),
                   .queue = limits.count("queue", config.limits.queue, 0, 100'000),
                   .spawn_depth = limits.count("spawn_depth", config.limits.spawn_depth, 0, 100)};
  config.cancel_grace = top.number("cancel_grace", config.cancel_grace);
  config.permission_timeout = top.number("permission_timeout", config.permission_timeout, 1);
}

}  // namespace

void AcpEntry::override_with(const std::string& port_flag, const std::string& host_flag) {
  const std::string given =
      port_flag.empty() ? get_env("RAIDER_HALL_ACP_PORT").value_or("") : port_flag;
  if (const auto number = parse_integer(given).value_or(-1); number >= 0 && number <= highest_port)
    port = static_cast<int>(number);
  else if (!given.empty())
    throw ConfigError("the ACP port '{}' is no number from 0 to {}", given, highest_port);
  host = host_flag.empty() ? get_env("RAIDER_HALL_ACP_HOST").value_or(host) : host_flag;
  if (host == "localhost") host = "127.0.0.1";
  if (!port && !host_flag.empty()) throw UsageError("--acp-host needs --acp-port");
  if (get_env("RAIDER_HALL_ACP_TOKEN")) token = {.variable = "RAIDER_HALL_ACP_TOKEN"};
  check();
}

void AcpEntry::check() const {
  if (!port) return;
  if (!is_address(host)) throw ConfigError("the ACP host '{}' is no IP address", host);
  if (!token.value.empty() && token.value.size() < shortest_acp_token)
    throw ConfigError("the ACP token must have at least {} characters", shortest_acp_token);
  if (token.value.empty() && token.variable.empty() && classify_address(host).name != "loopback")
    throw ConfigError(
        "ACP on '{}' needs a token\nhint: set RAIDER_HALL_ACP_TOKEN; or better, stay on loopback "
        "and use an SSH tunnel",
        host);
}

HallConfig HallConfig::load(const Layout& layout, const ProviderAliases& aliases) {
  return parse(read_file_if_exists(layout.config()).value_or(""), layout, aliases);
}

HallConfig HallConfig::parse(std::string_view text, const Layout& layout,
                             const ProviderAliases& aliases) {
  const YamlDocument document = read_yaml_document(text, layout.config());
  const Section top(document, layout.config());
  top.allow_only({"raiders", "cron", "telegram", "acp", "logs", "limits", "cancel_grace",
                  "permission_timeout", "preferred_lib_target", "longhouse", "mcp"});
  HallConfig config;
  note_ignored(config, top, "");
  read_raiders(config, top.section("raiders"), aliases);
  for (const Section& job : top.sections("cron")) config.cron.push_back(read_job(config, job));
  read_telegram(config, top.section("telegram"));
  read_acp(config.acp, top.section("acp"));
  read_bounds(config, top);
  if (top.has("preferred_lib_target"))
    config.perl_libraries.push_back(join_path(layout.root, top.text("preferred_lib_target")) +
                                    "/lib/perl5");
  if (top.flag("longhouse")) config.perl_libraries.push_back(layout.root + "/longhouse/lib");
  return config;
}

void HallConfig::take_tokens() {
  std::vector<std::string> variables;
  const auto take = [&](Token& token, const std::string& owner) {
    if (token.variable.empty()) return;
    token.value = trim(get_env(token.variable).value_or(""));
    if (token.value.empty())
      throw ConfigError("the token of '{}' is missing: ${} is not set", owner, token.variable);
    variables.push_back(token.variable);
  };
  for (BotEntry& bot : bots) take(bot.token, "telegram.bots." + bot.name);
  take(acp.token, "acp");
  for (const std::string& variable : variables) erase_env(variable);
  acp.check();
}

void HallConfig::hide_tokens(Keys& keys) const {
  for (const BotEntry& bot : bots)
    if (bot.token.variable.empty()) keys.set("hall-bot-" + bot.name, bot.token.value);
  if (acp.token.variable.empty()) keys.set("hall-acp", acp.token.value);
}

const RaiderEntry& HallConfig::raider_of(const std::string& slot) const {
  if (const auto found = raiders.find(base_name_of(slot)); found != raiders.end())
    return found->second;
  std::vector<std::string> known;
  known.reserve(raiders.size());
  for (const auto& [name, raider] : raiders) known.push_back(name);
  throw Error("unknown raider '{}'\nhint: {}", one_line(slot, 70),
              known.empty() ? "add one with 'raider hall add-raider NAME', and restart the Hall"
                            : "this Hall has " + join(known, ", "));
}

}  // namespace raider
