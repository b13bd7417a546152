#include "net/commands.h"

#include <unistd.h>

#include "names.h"
#include "runs/logs.h"

namespace raider {
namespace {

Chat addressee(const Json& command, const Mission* caller) {
  Chat named = Chat::from_json(command);
  if (caller == nullptr || !caller->chat) return named;
  const Chat& pinned = *caller->chat;
  if ((!named.bot.empty() && named.bot != pinned.bot) ||
      (!named.id.empty() && named.id != pinned.id) ||
      (named.thread != 0 && named.thread != pinned.thread))
    throw Error("this run may write only to the chat that it came from\nhint: give only 'text'");
  return pinned;
}

Error not_running(const std::string& id) {
  return Error("no run '{}' is live\nhint: 'raider hall logs' shows one that has ended",
               one_line(id, 100));
}

}  // namespace

void Commands::carry_out(const Json& command, const Mission* caller, const Reply& reply) {
  const std::string& name = command.string("cmd");
  if (name == "spawn") return reply(spawn(command, caller));
  if (name == "status") return reply(status(caller));
  if (name == "telegram_reply")
    return telegram_.send(
        addressee(command, caller), command.string("text"), [reply](const std::string& error) {
          reply(error.empty() ? Json::object({{"ok", 1}}) : Json::object({{"error", error}}));
        });
  if (caller != nullptr) throw Error("a run may only use spawn, status and telegram_reply");
  reply(for_user(command));
}

Json Commands::for_user(const Json& command) {
  const std::string& name = command.string("cmd");
  if (name == "ps") return list();
  if (name == "attach") return attach(command.string("id"));
  if (name == "kill") return kill(command.string("id"));
  if (name == "session_reset") return reset(command.string("binding"));
  if (name != "logs") throw Error("unknown command '{}'", one_line(name, 40));
  const std::string log = log_of_run(shop_.layout, command.string("id"));
  if (log.empty()) throw Error("no log of the run '{}'", command.string("id"));
  return Json::object({{"log", log}});
}

Json Commands::spawn(const Json& command, const Mission* caller) {
  Mission mission{.slot = command.string("name"), .text = command.string("mission")};
  if (caller != nullptr) {
    if (shop_.config.raiders.contains(base_name_of(mission.slot)) &&
        !may_spawn(*caller, mission.slot))
      return Json::object(
          {{"status", "refused"},
           {"reason", "not_permitted"},
           {"error", fmt::format("'{0}' may not spawn '{1}'\nhint: the user can add it to "
                                 "raiders.{0}.may_spawn",
                                 base_name_of(caller->slot), mission.slot)}});
    mission.depth = caller->depth + 1;
    mission.chat = caller->chat;
  }
  return dispatcher_.submit(std::move(mission));
}

std::set<std::string> Commands::spawnable_by(const Mission& caller) const {
  const std::vector<std::string>& others = shop_.config.raider_of(caller.slot).may_spawn;
  std::set<std::string> names(others.begin(), others.end());
  names.insert(base_name_of(caller.slot));
  return names;
}

bool Commands::may_spawn(const Mission& caller, const std::string& slot) const {
  const std::set<std::string> names = spawnable_by(caller);
  return names.contains(slot) || names.contains(base_name_of(slot));
}

Json Commands::attach(const std::string& id) {
  if (dispatcher_.is_waiting(id))
    return Json::object({{"queued", 1}, {"error", fmt::format("'{}' has not started yet", id)}});
  const Run* run = dispatcher_.find(id);
  if (run == nullptr) throw not_running(id);
  Json reply = run->summary();
  reply.set("log_path", shop_.layout.slot_log(run->mission.slot));
  return reply.set("events_path", shop_.layout.events(id));
}

Json Commands::kill(const std::string& id) {
  if (Run* run = dispatcher_.find(id))
    run->terminate();
  else if (!dispatcher_.withdraw(id, "interrupted"))
    throw not_running(id);
  return Json::object({{"killed", 1}, {"id", id}});
}

Json Commands::reset(const std::string& binding) {
  if (shop_.ledger.session_of(binding).empty() && !dispatcher_.has_work_of(binding))
    throw Error(
        "no session is bound to '{}'\nhint: a binding looks like slot:1NAME, cron:ID or "
        "telegram:BOT:CHAT",
        one_line(binding, 100));
  return Json::object(
      {{"reset", 1}, {"binding", binding}, {"session", dispatcher_.reset(binding)}});
}

Json Commands::status(const Mission* caller) const {
  std::map<std::string, std::pair<int, int>> counts;
  for (const Run& run : dispatcher_.runs()) ++counts[run.mission.slot].first;
  for (const Mission& mission : dispatcher_.waiting()) ++counts[mission.slot].second;
  Json slots = Json::object();
  for (const auto& [slot, count] : counts)
    slots.set(slot, Json::object({{"running", count.first}, {"queued", count.second}}));
  Json names = Json::array();
  if (caller == nullptr)
    for (const auto& [name, raider] : shop_.config.raiders) names.push(name);
  else
    for (const std::string& name : spawnable_by(*caller)) names.push(name);
  Json reply = Json::object({{"root", shop_.layout.root},
                             {"raiders", names},
                             {"running", dispatcher_.runs().size()},
                             {"queued", dispatcher_.waiting().size()},
                             {"slots", slots}});
  if (caller != nullptr) return reply;
  reply.set("pid", ::getpid()).set("interrupted", dispatcher_.interrupted());
  return reply.set_if_any("acp", acp_address);
}

Json Commands::list() const {
  Json running = Json::array();
  for (const Run& run : dispatcher_.runs()) {
    Json row = run.summary();
    running.push(row.set("mission", run.mission.text));
  }
  Json queued = Json::array();
  for (const Mission& mission : dispatcher_.waiting()) queued.push(mission.summary());
  return Json::object({{"raiders", running}, {"queued", queued}});
}

}  // namespace raider
