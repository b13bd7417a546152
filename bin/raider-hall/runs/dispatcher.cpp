#include "runs/dispatcher.h"

#include <algorithm>
#include <set>

#include "common/raider/program.h"
#include "names.h"
#include "runs/logs.h"

namespace raider {
namespace {

Json refusal(std::string_view reason, std::string_view error) {
  return Json::object({{"status", "refused"}, {"reason", reason}, {"error", error}});
}

/// What a mission needs for itself alone. A binding has a colon, so it is never a slot.
std::vector<std::string_view> claims_of(const Mission& mission) {
  std::vector<std::string_view> claims;
  if (mission.is_singleton()) claims.emplace_back(mission.slot);
  if (!mission.binding.empty()) claims.emplace_back(mission.binding);
  return claims;
}

}  // namespace

void Dispatcher::recover(std::vector<Ledger::Leftover> leftovers) {
  const auto is_obsolete = [this](const std::string& binding) {
    return binding.starts_with("acp:") ||
           (binding.starts_with("cron:") &&
            std::ranges::count(shop_.config.cron, binding.substr(5), &CronJob::id) == 0);
  };
  shop_.ledger.drop_bindings(is_obsolete);
  for (auto& [mission, was_running] : leftovers) {
    if (was_running || mission.binding.starts_with("acp:")) {
      interrupted_.push_back(mission.id);
      conclude(mission, mission.summary(),
               {.status = "interrupted", .error = "the Hall ended before this run did"});
      continue;
    }
    if (is_obsolete(mission.binding)) mission.binding.clear();
    waiting_.push_back(std::move(mission));
  }
}

void Dispatcher::advance() {
  std::set<std::string, std::less<>> taken;
  const auto claim = [&](const Mission& mission) {
    bool is_free = true;
    for (const std::string_view wanted : claims_of(mission))
      if (taken.contains(wanted) || !taken.emplace(wanted).second) is_free = false;
    return is_free;
  };
  for (const Run& run : runs_) claim(run.mission);
  for (auto next = waiting_.begin();
       next != waiting_.end() && runs_.size() < shop_.config.limits.runs && !is_stopping_;) {
    if (!claim(*next)) {
      ++next;
      continue;
    }
    const Mission mission = std::move(*next);
    next = waiting_.erase(next);
    start(mission);
  }
}

Json Dispatcher::submit(Mission mission) {
  if (mission.binding.empty() && mission.is_singleton()) mission.binding = "slot:" + mission.slot;
  Json refused = refusal_of(mission);
  try {
    if (refused.is_null()) shop_.ledger.accept(mission);
  } catch (const Error& error) {
    refused = refusal("state", error.what());
  }
  if (!refused.is_null()) {
    const std::string slot = one_line(mission.slot, 130);
    Json fields = Json::object({{"slot", slot}, {"name", base_name_of(slot)}, {"queued", 0}});
    shop_.bus.emit("raider.refused", fields.merge(refused).set_if_any("binding", mission.binding));
    return refused;
  }

  if (would_wait(mission)) {
    waiting_.push_back(mission);
    Json reply = mission.summary();
    reply.set("queue_depth", std::ranges::count(waiting_, mission.slot, &Mission::slot));
    shop_.bus.emit("raider.queued", reply);
    return reply.set("queued", 1);
  }
  start(mission);
  const Run* run = find(mission.id);
  if (run == nullptr) return refusal("start", trim(log_of_run(shop_.layout, mission.id)));
  Json reply = run->summary();
  return reply.set("events_path", shop_.layout.events(mission.id));
}

Json Dispatcher::refusal_of(const Mission& mission) const {
  const Limits& limits = shop_.config.limits;
  try {
    shop_.config.raider_of(mission.slot);
  } catch (const Error& error) {
    return refusal("unknown_raider", error.what());
  }
  if (trim(mission.text).empty() && !mission.attendance)
    return refusal("empty_mission", "the mission is empty");
  if (is_stopping_) return refusal("stopping", "the Hall is stopping");
  if (mission.depth > limits.spawn_depth)
    return refusal("spawn_depth", fmt::format("runs may spawn runs {} deep (limits.spawn_depth)",
                                              limits.spawn_depth));
  if (waiting_.size() >= limits.queue && would_wait(mission))
    return refusal("queue_full",
                   fmt::format("the queue is full: {} of {} runs are busy (limits.runs) and {} "
                               "missions wait (limits.queue)",
                               runs_.size(), limits.runs, waiting_.size()));
  return {};
}

bool Dispatcher::would_wait(const Mission& mission) const {
  const std::vector<std::string_view> wanted = claims_of(mission);
  const auto competes = [&](const Mission& other) {
    return std::ranges::find_first_of(wanted, claims_of(other)) != wanted.end();
  };
  return runs_.size() >= shop_.config.limits.runs ||
         std::ranges::any_of(runs_, competes, &Run::mission) ||
         std::ranges::any_of(waiting_, competes);
}

void Dispatcher::start(const Mission& mission) {
  try {
    shop_.ledger.mark_running(mission);
    const Run& run =
        runs_.emplace_back(shop_, mission, [this, id = mission.id](const RunResult& result) {
          const Run* ended = find(id);
          conclude(ended->mission, ended->summary(), result);
          runs_.remove_if([ended](const Run& other) { return &other == ended; });
          advance();
        });
    shop_.bus.emit("raider.spawned", run.summary());
  } catch (const Error& error) {
    conclude(mission, mission.summary(), {.status = "failed", .error = error.what()});
    soon_ = shop_.poller.after(0, [this] { advance(); });
  }
}

void Dispatcher::conclude(const Mission& mission, Json fields, const RunResult& result) {
  try {
    if (mission.ends_session) reset(mission.binding);
    const std::string text = one_line(result.error.empty() ? result.response : result.error, 300);
    write_all(open_log(shop_.layout.slot_log(mission.slot)).get(),
              log_mark(mission.id, result.status + ": " + text));
    prune_events(shop_.layout, mission.slot, shop_.config.kept_events,
                 [this](const std::string& id) { return find(id) != nullptr; });
  } catch (const Error& error) {
    warn(error.what());
  }
  shop_.ledger.strike(mission);
  fields.set("status", result.status).set_if_any("response", result.response);
  if (fields.has("pid"))
    fields.set("exit_code", result.exit.shell_code()).set("signaled", int{result.exit.signal != 0});
  shop_.bus.emit("raider.done", fields.set_if_any("error", result.error));
  if (mission.update != 0 && result.status != "completed" && on_chat_failure)
    on_chat_failure(*mission.chat, result.status);
  if (mission.attendance) mission.attendance->on_event(fields.set("type", "raider.done"));
}

bool Dispatcher::withdraw(const std::string& id, const std::string& status) {
  const auto found = std::ranges::find(waiting_, id, &Mission::id);
  if (found == waiting_.end()) return false;
  Mission mission = std::move(*found);
  const auto next = waiting_.erase(found);
  if (mission.ends_session && end_session_before(next, mission.binding))
    mission.ends_session = false;
  conclude(mission, mission.summary(), {.status = status, .error = "it never started"});
  advance();
  return true;
}

std::string Dispatcher::reset(const std::string& binding) {
  std::string session = shop_.ledger.session_of(binding);
  shop_.ledger.bind(binding, "");
  for (Run& run : runs_)
    if (run.mission.binding == binding) run.unbind();
  shop_.bus.emit("session.reset", Json::object({{"binding", binding}, {"session", session}}));
  return session;
}

void Dispatcher::reset_in_turn(const std::string& binding) {
  if (!end_session_before(waiting_.end(), binding)) reset(binding);
}

bool Dispatcher::end_session_before(std::list<Mission>::iterator place,
                                    const std::string& binding) {
  const auto last =
      std::ranges::find(std::reverse_iterator(place), waiting_.rend(), binding, &Mission::binding);
  if (last == waiting_.rend()) return false;
  last->ends_session = true;
  try {
    shop_.ledger.store(*last);
  } catch (const Error& error) {
    warn(error.what());
  }
  return true;
}

void Dispatcher::stop() {
  is_stopping_ = true;
  for (Run& run : runs_) run.terminate();
}

Run* Dispatcher::find(const std::string& id) {
  const auto found =
      std::ranges::find_if(runs_, [&](const Run& run) { return run.mission.id == id; });
  return found == runs_.end() ? nullptr : &*found;
}

bool Dispatcher::is_waiting(const std::string& id) const {
  return std::ranges::count(waiting_, id, &Mission::id) != 0;
}

bool Dispatcher::has_work_of(const std::string& binding) const {
  const auto has_it = [&](const Mission& mission) { return mission.binding == binding; };
  return std::ranges::any_of(runs_, has_it, &Run::mission) || std::ranges::any_of(waiting_, has_it);
}

}  // namespace raider
