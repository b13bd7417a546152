#include "checkpoint.h"

#include <ctime>
#include <set>

#include "common/json/jsonl.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr int format_version = 1;

bool fits(const std::string& id, const std::string& wanted) {
  return wanted.size() >= 4 && (id.starts_with(wanted) || id.ends_with('-' + wanted));
}

/// Release 0.2.0 stored no time but that in the id.
double time_in(const std::string& id) {
  std::tm time{};
  return ::strptime(id.c_str(), "%Y%m%d-%H%M%S", &time) == nullptr
             ? 0
             : static_cast<double>(::timegm(&time));
}

}  // namespace

Checkpoint Checkpoint::from(const Json& record) {
  if (record["version"].integer() != format_version)
    throw Error("its format is not version {}", format_version);
  return {.id = record.string("id"),
          .session = record["session"].text(),
          .time = record.has("time") ? record["time"].number() : time_in(record.string("id")),
          .is_undo = record["undo"].flag() || record.has("undoes"),
          .undoes = record["undoes"].strings(),
          .sees_commands = record["sees_commands"].flag(),
          .is_attended = record["attended"].flag(),
          .left_running = record["left_running"].flag(),
          .is_broken = record["broken"].flag(),
          .tree_parts = record["tree_parts"].text(),
          .tree = record["tree"].text(),
          .head = record["head"].text(),
          .omitted = record["omitted"].strings(),
          .foreign = record["foreign"].strings()};
}

Json Checkpoint::to_json() const {
  Json json = record("checkpoint", {{"version", format_version}, {"id", id}, {"time", time}});
  json.set("sees_commands", sees_commands).set_if_any("session", session);
  json.set_if_any("undo", is_undo)
      .set_if_any("undoes", undoes.size() == 1 ? Json(undoes[0]) : undoes);
  json.set_if_any("attended", is_attended).set_if_any("left_running", left_running);
  json.set_if_any("tree_parts", tree_parts).set_if_any("tree", tree).set_if_any("head", head);
  json.set_if_any("omitted", omitted).set_if_any("foreign", foreign);
  return json.set_if_any("broken", is_broken).set_if_any("undone", is_undone);
}

Checkpoint choose_checkpoint(const std::vector<Checkpoint>& all, const std::string& wanted) {
  if (wanted.empty() && !all.empty()) return all[0];
  std::set<std::string> matches;
  const Checkpoint* chosen = nullptr;
  for (const Checkpoint& each : all) {
    const bool by_session = fits(each.session, wanted);
    if (!by_session && !fits(each.id, wanted)) continue;
    matches.insert(by_session ? each.session : each.id);
    if (chosen == nullptr && (!by_session || !each.is_undone)) chosen = &each;
  }
  if (matches.size() > 1) throw UsageError("'{}' fits more than one session or checkpoint", wanted);
  if (matches.empty())
    throw UsageError("no changes are recorded for '{}'\nhint: see 'raider-checkpoint list'",
                     wanted);
  if (chosen == nullptr) throw Error("nothing to undo: all of '{}' is taken back", wanted);
  return *chosen;
}

std::vector<Checkpoint> standing_since(const std::vector<Checkpoint>& all,
                                       const std::string& session, double since) {
  std::set<std::string> matches;
  std::vector<Checkpoint> standing;
  for (const Checkpoint& each : all) {
    if (!fits(each.session, session)) continue;
    matches.insert(each.session);
    if (!each.is_undone && each.time >= since) standing.push_back(each);
  }
  if (matches.size() > 1) throw UsageError("'{}' fits more than one session", session);
  return standing;
}

}  // namespace raider
