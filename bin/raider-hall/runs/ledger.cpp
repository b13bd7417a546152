#include "runs/ledger.h"

#include <unistd.h>

#include <ctime>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/os/paths.h"
#include "names.h"
#include "state_file.h"

namespace raider {
namespace {

Json to_state(const Mission& mission) {
  Json state = Json::object({{"id", mission.id},
                             {"mission", mission.text},
                             {"depth", mission.depth},
                             {"binding", mission.binding}});
  if (mission.chat) state.set("chat", mission.chat->to_json()).set("update_id", mission.update);
  return state.set_if_any("ends_session", mission.ends_session);
}

Mission read_mission(const std::string& path, std::int64_t number) {
  const Json state = read_state(path);
  const auto id = RunId::parse(state["id"].text());
  if (!id) throw Error("the state file '{}' has no run id\nhint: repair it, or move it away", path);
  Mission mission{.slot = id->slot,
                  .text = state["mission"].text(),
                  .binding = state["binding"].text(),
                  .update = state["update_id"].integer(),
                  .depth = static_cast<std::size_t>(state["depth"].integer()),
                  .ends_session = state["ends_session"].flag(),
                  .id = id->text(),
                  .number = number};
  if (state.has("chat") || mission.update != 0) mission.chat = Chat::from_json(state["chat"]);
  return mission;
}

}  // namespace

Ledger::Ledger(Layout layout) : layout_(std::move(layout)) {
  const Json state = read_state(sessions_path());
  // Without a version, the file is the map itself.
  for (const auto& [binding, session] :
       (state.has("version") ? state["bindings"] : state).members())
    bindings_[binding] = session.text();
  const Json ids = Json::try_parse(read_file_if_exists(ids_path()).value_or("")).value_or(Json());
  second_ = ids["second"].integer();
  for (const auto& [slot, count] : ids["counts"].members()) counts_[slot] = count.integer();
}

std::vector<Ledger::Leftover> Ledger::recover() {
  std::vector<Leftover> leftovers;
  for (const std::string& name : list_directory(layout_.missions())) {
    const auto number = parse_integer(name.substr(0, name.find('.')));
    const bool was_running = name.ends_with(".running");
    if (!number || (!was_running && !name.ends_with(".queued"))) continue;
    last_number_ = *number;
    leftovers.push_back({read_mission(join_path(layout_.missions(), name), *number), was_running});
    note_id(leftovers.back().mission.id);
  }
  return leftovers;
}

void Ledger::accept(Mission& mission) {
  mission.number = ++last_number_;
  mission.id = new_id(mission.slot);
  store(mission);
}

void Ledger::store(const Mission& waiting) const {
  write_state(path_of(waiting, "queued"), to_state(waiting));
}

void Ledger::mark_running(const Mission& mission) const {
  rename_state(path_of(mission, "queued"), path_of(mission, "running"));
}

void Ledger::strike(const Mission& mission) const {
  for (const char* stage : {"running", "queued"}) ::unlink(path_of(mission, stage).c_str());
}

std::string Ledger::session_of(const std::string& binding) const {
  const auto found = bindings_.find(binding);
  return found == bindings_.end() ? "" : found->second;
}

void Ledger::bind(const std::string& binding, const std::string& session) {
  if (session.empty())
    bindings_.erase(binding);
  else
    bindings_[binding] = session;
  save_bindings();
}

void Ledger::drop_bindings(const std::function<bool(const std::string&)>& is_obsolete) {
  if (std::erase_if(bindings_, [&](const auto& entry) { return is_obsolete(entry.first); }) != 0)
    save_bindings();
}

void Ledger::save_bindings() const {
  write_state(sessions_path(), Json::object({{"bindings", bindings_}}));
}

std::string Ledger::path_of(const Mission& mission, const char* stage) const {
  return fmt::format("{}/{:012}.{}", layout_.missions(), mission.number, stage);
}

std::string Ledger::new_id(const std::string& slot) {
  // Never back, even if the clock goes back.
  if (const long now = std::time(nullptr); now > second_) {
    second_ = now;
    counts_.clear();
  }
  std::string id;
  do {
    id = RunId{slot, second_, ++counts_[slot]}.text();
  } while (exists(layout_.events(id)));
  // A mission may leave no other trace. No machine restarts within a second, so this needs no sync.
  write_atomically(ids_path(), Json::object({{"second", second_}, {"counts", counts_}}).dump(),
                   0600);
  return id;
}

void Ledger::note_id(const std::string& id) {
  const RunId parsed = *RunId::parse(id);
  if (parsed.seconds > second_) counts_.clear();
  second_ = std::max(second_, parsed.seconds);
  if (parsed.seconds == second_)
    counts_[parsed.slot] = std::max(counts_[parsed.slot], parsed.count);
}

}  // namespace raider
